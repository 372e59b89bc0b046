"""Characters and their profiles."""

from typing import Literal, NotRequired, TypedDict

from django.db import connection
from django.db.models import QuerySet

from core.api.serializers import slice_list
from core.db.transactions import read_snapshot
from core.plain.errors import NotFound
from core.plain.values import read_name
from rongeurs.models import Character, RattedInContact, World
from rongeurs.models.worlds import no_world, slug_to_find
from rongeurs.rules.characters import LAWYER, ON_HAMSTAGRAM, ON_RATTEDIN, CharacterType, dollars
from rongeurs.rules.worlds import Ruleset

Status = Literal["openToWork", "busy", "N/A"]


class CharacterView(TypedDict):
    """`nbLawsuits` appears in a career world."""

    name: str
    type: CharacterType
    reputationScore: int
    bankBalance: float
    nbLawsuits: NotRequired[int]


class HamstagramView(TypedDict):
    username: str
    nbFollowers: int
    represent: list[str]
    representedBy: str


class RattedInView(TypedDict):
    username: str
    status: Status
    contacts: list[str]


_SHOWN = ("name", "type", "reputation", "balance", "lawsuit_count")
# The busiest route. Building this statement with the ORM would take longer than running it.
_READ_CHARACTER = f"""
    SELECT ruleset, {", ".join(_SHOWN)} FROM rongeurs_world AS world
    LEFT JOIN rongeurs_character ON name = %s AND world_id = world.id WHERE slug = %s
"""


def no_character() -> NotFound:
    return NotFound("CHARACTER_NOT_FOUND", "Character not found.")


def character(world: World, name: str) -> Character:
    """With its Hamstagram account, agent and lawyer."""
    found = list(world.characters.select_related("hamstagram", "agent", "lawyer").filter(name=read_name(name) or ""))
    if not found:
        raise no_character()
    return found[0]


def actors_of(agent: Character) -> QuerySet[Character]:
    return agent.actors.order_by("id")


def contacts_of(character: Character) -> QuerySet[Character]:
    seniors = RattedInContact.objects.filter(junior=character).values("senior")
    juniors = RattedInContact.objects.filter(senior=character).values("junior")
    return Character.objects.filter(id__in=seniors.union(juniors, all=True)).order_by("id")


def status_of(character: Character) -> Status:
    if character.type != LAWYER:
        return "N/A"
    return "busy" if character.clients.exists() else "openToWork"


def character_view(slug: str, name: str) -> CharacterView:
    with connection.cursor() as cursor:
        cursor.execute(_READ_CHARACTER, [read_name(name) or "", slug_to_find(slug)])
        row = cursor.fetchone()
    if row is None:
        raise no_world(slug)
    if row[1] is None:
        raise no_character()
    return _view(*row)


@read_snapshot()
def character_views(slug: str, *, type: str | None = None, **part: int) -> list[CharacterView]:
    world = World.objects.named(slug)
    found = world.characters.filter(type=type) if type else world.characters.all()
    return [_view(world.ruleset, *row) for row in slice_list(found.order_by("id").values_list(*_SHOWN), **part)]


def _view(ruleset: str, name: str, type: str, reputation: int, balance: int, lawsuits: int) -> CharacterView:
    view = CharacterView(name=name, type=CharacterType(type), reputationScore=reputation, bankBalance=dollars(balance))
    if ruleset == Ruleset.CAREER:
        view["nbLawsuits"] = lawsuits
    return view


@read_snapshot()
def hamstagram_view(slug: str, name: str) -> HamstagramView:
    member = _member(slug, name, ON_HAMSTAGRAM)
    return HamstagramView(
        username=member.name,
        nbFollowers=member.hamstagram.followers,
        represent=list(actors_of(member).values_list("name", flat=True)),
        representedBy=member.agent.name if member.agent else "",
    )


@read_snapshot()
def rattedin_view(slug: str, name: str) -> RattedInView:
    member = _member(slug, name, ON_RATTEDIN)
    contacts = list(contacts_of(member).values_list("name", flat=True))
    return RattedInView(username=member.name, status=status_of(member), contacts=contacts)


def _member(slug: str, name: str, types: tuple[str, ...]) -> Character:
    found = character(World.objects.named(slug), name)
    if found.type not in types:
        raise no_character()
    return found
