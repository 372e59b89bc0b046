"""Worlds and their queues."""

from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict

from django.conf import settings
from django.db.models import QuerySet

from club.selectors.sharing import SharingView, build_sharing_view, filter_open_to
from core.accounts.callers import OPERATOR, Caller
from core.deprecation import keep_old_names
from core.live.changes import get_topic
from core.live.tags import ETag, build_etag
from rongeurs.models import QueuedRequest, World
from rongeurs.rules.actions import ActionCode
from rongeurs.rules.characters import CharacterType
from rongeurs.rules.movies import MovieType
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal, Request
from rongeurs.rules.worlds import CAREER_WORLD, DEFAULT_WORLD, Ruleset


class WorldView(SharingView):
    """`private` or `team` appears unless the world is everyone's.

    `everySeconds` appears while the timer is on, and is null in the answer to the request that stops it.
    """

    slug: str
    ruleset: Ruleset
    turnNumber: int
    population: int
    everySeconds: NotRequired[int | None]


class QueuedCharacter(TypedDict):
    kind: Literal["character"]
    name: str
    type: CharacterType
    salary: int


class QueuedMovie(TypedDict):
    kind: Literal["movie"]
    title: str
    type: MovieType


QueuedContact = TypedDict("QueuedContact", {"kind": Literal["contact"], "from": str, "to": str})
QueuedAction = TypedDict(
    "QueuedAction", {"kind": Literal["action"], "from": str, "to": str | None, "actionCode": ActionCode}
)
QueuedView = QueuedCharacter | QueuedContact | QueuedMovie | QueuedAction


def get_world(slug: str) -> World:
    return World.objects.get_by_slug(slug)


def list_worlds(caller: Caller = OPERATOR) -> QuerySet[World]:
    return filter_open_to(World.objects.select_related("owner", "team").order_by("id"), caller)


def get_served_slug() -> str:
    """Return the slug of the world that the bare routes address."""
    return CAREER_WORLD if settings.LUDOTHEQUE_RULESET == Ruleset.CAREER else DEFAULT_WORLD


def is_permanent(slug: str) -> bool:
    return slug in (DEFAULT_WORLD, get_served_slug())


def holds_data() -> bool:
    """Tell whether anybody has played. Only worlds and queues are checked, since all other rows come from turns."""
    return (
        World.objects.exclude(slug__in=(DEFAULT_WORLD, CAREER_WORLD), turn_number=0, every_seconds=None).exists()
        or QueuedRequest.objects.exists()
    )


def build_world_view(world: World) -> WorldView:
    view = WorldView(
        slug=world.slug, ruleset=Ruleset(world.ruleset), turnNumber=world.turn_number, population=world.population
    )
    if world.every_seconds:
        view["everySeconds"] = world.every_seconds
    return {**view, **build_sharing_view(world)}


def build_list_etag(worlds: Iterable[World], *other_parts: object) -> ETag:
    return build_etag([world.etag for world in worlds], *other_parts, topics=[get_topic(World)])


def list_queue(world: World) -> QuerySet[QueuedRequest]:
    return world.queue.order_by("id")


def build_queued_view(request: Request) -> QueuedView:
    match request:
        case Addition(name=name, type=type, salary=salary):
            return QueuedCharacter(kind="character", name=name, type=CharacterType(type), salary=salary)
        case ContactRequest(sender=sender, receiver=receiver):
            return QueuedContact({"kind": "contact", "from": sender, "to": receiver})
        case Proposal(title=title, type=type):
            return QueuedMovie(kind="movie", title=title, type=MovieType(type))
        case Action(sender=sender, code=code, target=target):
            return QueuedAction({"kind": "action", "from": sender, "to": target, "actionCode": ActionCode(code)})


keep_old_names(
    __name__,
    world="get_world",
    worlds="list_worlds",
    world_view="build_world_view",
    queue="list_queue",
    queued_view="build_queued_view",
)
