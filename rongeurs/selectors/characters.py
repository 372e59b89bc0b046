"""Characters and their profiles."""

from collections.abc import Iterable
from typing import Any, Literal, NotRequired, TypedDict

from django.db import connection
from django.db.models import QuerySet

from core.api.serializers import slice_list
from core.db.transactions import read_snapshot
from core.deprecation import keep_old_names
from core.plain.errors import NotFound
from core.plain.values import read_name
from rongeurs.models import Character, RattedInContact, World
from rongeurs.models.worlds import build_world_not_found, clean_slug
from rongeurs.rules.characters import LAWYER, ON_HAMSTAGRAM, ON_RATTEDIN, CharacterType, to_dollars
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


_VIEW_COLUMNS = ("name", "type", "reputation", "balance", "lawsuit_count")
# This statement serves the busiest route. Building it with the ORM would take longer than running it.
_READ_CHARACTER = f"""
    SELECT ruleset, {", ".join(_VIEW_COLUMNS)} FROM rongeurs_world AS world
    LEFT JOIN rongeurs_character ON name = %s AND world_id = world.id WHERE slug = %s
"""


def build_character_not_found() -> NotFound:
    return NotFound("CHARACTER_NOT_FOUND", "Character not found.")


def get_character(world: World, name: str) -> Character:
    """Return a character in play, with its Hamstagram account, agent and lawyer."""
    matches = list(world.characters.select_related("hamstagram", "agent", "lawyer").filter(name=read_name(name) or ""))
    if not matches:
        raise build_character_not_found()
    return matches[0]


def list_actors(agent: Character) -> QuerySet[Character]:
    return agent.actors.order_by("id")


def list_contacts(character: Character) -> QuerySet[Character]:
    seniors = RattedInContact.objects.filter(junior=character).values("senior")
    juniors = RattedInContact.objects.filter(senior=character).values("junior")
    return Character.objects.filter(id__in=seniors.union(juniors, all=True)).order_by("id")


def get_status(character: Character) -> Status:
    if character.type != LAWYER:
        return "N/A"
    return "busy" if character.clients.exists() else "openToWork"


def get_character_view(slug: str, name: str) -> CharacterView:
    with connection.cursor() as cursor:
        cursor.execute(_READ_CHARACTER, [read_name(name) or "", clean_slug(slug)])
        row = cursor.fetchone()
    if row is None:
        raise build_world_not_found(slug)
    if row[1] is None:
        raise build_character_not_found()
    return _build_character_view(*row)


@read_snapshot()
def list_character_views(slug: str, *, type: str | None = None, **part: int) -> list[CharacterView]:
    world = World.objects.get_by_slug(slug)
    return build_character_views(world, select_character_rows(world, type=type, **part))


def select_character_rows(world: World, *, type: str | None = None, **part: int) -> QuerySet[Character, Any]:
    characters = world.characters.filter(type=type) if type else world.characters.all()
    return slice_list(characters.order_by("id").values_list(*_VIEW_COLUMNS), **part)


def build_character_views(world: World, rows: Iterable[Any]) -> list[CharacterView]:
    return [_build_character_view(world.ruleset, *row) for row in rows]


def _build_character_view(
    ruleset: str, name: str, type: str, reputation: int, balance: int, lawsuits: int
) -> CharacterView:
    view = CharacterView(
        name=name, type=CharacterType(type), reputationScore=reputation, bankBalance=to_dollars(balance)
    )
    if ruleset == Ruleset.CAREER:
        view["nbLawsuits"] = lawsuits
    return view


@read_snapshot()
def get_hamstagram_view(slug: str, name: str) -> HamstagramView:
    character = _get_character_of_type(slug, name, ON_HAMSTAGRAM)
    return HamstagramView(
        username=character.name,
        nbFollowers=character.hamstagram.followers,
        represent=list(list_actors(character).values_list("name", flat=True)),
        representedBy=character.agent.name if character.agent else "",
    )


@read_snapshot()
def get_rattedin_view(slug: str, name: str) -> RattedInView:
    character = _get_character_of_type(slug, name, ON_RATTEDIN)
    contacts = list(list_contacts(character).values_list("name", flat=True))
    return RattedInView(username=character.name, status=get_status(character), contacts=contacts)


def _get_character_of_type(slug: str, name: str, types: tuple[str, ...]) -> Character:
    character = get_character(World.objects.get_by_slug(slug), name)
    if character.type not in types:
        raise build_character_not_found()
    return character


keep_old_names(
    __name__,
    no_character="build_character_not_found",
    character="get_character",
    actors_of="list_actors",
    contacts_of="list_contacts",
    status_of="get_status",
    character_view="get_character_view",
    character_views="list_character_views",
    hamstagram_view="get_hamstagram_view",
    rattedin_view="get_rattedin_view",
)
