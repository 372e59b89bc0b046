"""The cast's table, and each character's page."""

from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.plain.errors import NotFound
from core.plain.values import quote_value, read_choice, read_name
from rongeurs.models import Character, World
from rongeurs.models.queue import RequestKind
from rongeurs.pages import picture
from rongeurs.pages.frame import world_page
from rongeurs.rules.characters import ON_HAMSTAGRAM, ON_RATTEDIN, CharacterType
from rongeurs.selectors import cast, characters, chronicle, ties

CHARACTERS_A_PAGE = 25
ITEMS_A_PROFILE = 12
COLUMNS = {
    "name": _("Name"),
    "left": _("Turns left"),
    "reputation": _("Reputation"),
    "balance": _("Money"),
    "followers": _("Followers"),
    "salary": _("Salary"),
}
# The cast can be narrowed to those whom a profile has no room to list.
RELATION_FILTERS = {"agent": characters.list_actors, "knows": characters.list_contacts}


class Heading(NamedTuple):
    key: str
    label: StrOrPromise
    # The value of `aria-sort`, and the sort that a click asks for.
    sorted: str
    next: str


@world_page
def table(request: HttpRequest, world: World) -> TemplateResponse:
    asked = request.GET.get("sort", "")
    sort, descending = read_choice(asked.removeprefix("-"), cast.SORTS) or "entry", asked.startswith("-")
    ids = cast.sort_ids(world, _filter_characters(request, world), sort, descending=descending)
    page = Paginator(ids, CHARACTERS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "tab": "cast",
        "page": page,
        "members": cast.load_characters(world, page),
        "headings": [_build_heading(key, sort, descending) for key in COLUMNS],
    }
    return TemplateResponse(request, "rongeurs/cast.html", context)


def _filter_characters(request: HttpRequest, world: World) -> QuerySet[Character]:
    found: QuerySet[Character] = world.characters.all()
    for key, circle in RELATION_FILTERS.items():
        if key in request.GET:
            hub = world.characters.filter(name=read_name(request.GET[key]) or "").first()
            found = circle(hub) if hub else found.none()
    if type := read_choice(request.GET.get("type"), CharacterType):
        found = found.filter(type=type)
    if request.GET.get("near"):
        found = cast.filter_near_elimination(world, found)
    return cast.search_by_name(found, request.GET.get("q", ""))


def _build_heading(key: str, sort: str, descending: bool) -> Heading:
    if key != sort:
        return Heading(key, COLUMNS[key], "", key if key in ("name", "left") else f"-{key}")
    return Heading(key, COLUMNS[key], *(("descending", key) if descending else ("ascending", f"-{key}")))


@world_page
def profile(request: HttpRequest, world: World, name: str) -> TemplateResponse:
    try:
        (character,) = cast.load_characters(world, [characters.get_character(world, name).pk])
    except NotFound:
        return _render_absent(request, world, read_name(name) or quote_value(name))
    context: dict[str, Any] = {
        "tab": "cast",
        "character": character,
        "picture": picture.draw(ties.build_graph_around(world, character)),
    }
    if character.type in ON_HAMSTAGRAM:
        context["actors"] = Paginator(characters.list_actors(character), ITEMS_A_PROFILE).page(1)
    if character.type in ON_RATTEDIN:
        context["contacts"] = Paginator(characters.list_contacts(character), ITEMS_A_PROFILE).page(1)
        context["status"] = characters.get_status(character)
    if world.has_careers:
        context["roles"] = character.roles.select_related("movie").order_by("-movie_id")[:ITEMS_A_PROFILE]
        context["lawsuits"] = character.lawsuits.order_by("id")
        context["client"] = character.clients.first()
    return TemplateResponse(request, "rongeurs/character.html", context)


def _render_absent(request: HttpRequest, world: World, name: str) -> TemplateResponse:
    """A page that was open when its character was eliminated is not in error, and shows why."""
    context = {
        "tab": "cast",
        "name": name,
        "farewell": chronicle.find_recent_elimination(world, name),
        "waiting": world.queue.filter(kind=RequestKind.CHARACTER, name=name).exists(),
    }
    return TemplateResponse(
        request, "rongeurs/absent.html", context, status=200 if "X-Seen" in request.headers else 404
    )
