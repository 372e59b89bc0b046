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
from rongeurs.selectors import careers, cast, characters, chronicle, ties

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
    aria_sort: str
    # A click on the heading asks for this sort.
    next_sort: str


@world_page
def table(request: HttpRequest, world: World) -> TemplateResponse:
    sort_parameter = request.GET.get("sort", "")
    sort, descending = (
        read_choice(sort_parameter.removeprefix("-"), cast.SORTS) or "entry",
        sort_parameter.startswith("-"),
    )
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
    matches: QuerySet[Character] = world.characters.all()
    for key, list_related in RELATION_FILTERS.items():
        if key in request.GET:
            hub = world.characters.filter(name=read_name(request.GET[key]) or "").first()
            matches = list_related(hub) if hub else matches.none()
    if "movie" in request.GET:
        movie = world.movies.filter(title=read_name(request.GET["movie"], slash=True) or "").first()
        matches = matches.filter(id__in=careers.list_roles(movie).values("actor")) if movie else matches.none()
    if type := read_choice(request.GET.get("type"), CharacterType):
        matches = matches.filter(type=type)
    if request.GET.get("near"):
        matches = cast.filter_near_elimination(world, matches)
    return cast.search_by_name(matches, request.GET.get("q", ""))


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
        context["movies"] = careers.list_movies_of_actor(character).reverse()[:ITEMS_A_PROFILE]
        context["lawsuits"] = character.lawsuits.order_by("id")
        context["client"] = character.clients.first()
    return TemplateResponse(request, "rongeurs/character.html", context)


def _render_absent(request: HttpRequest, world: World, name: str) -> TemplateResponse:
    """Say why a character is not in play. The status is 200 for a page that was already open, so that it updates."""
    context = {
        "tab": "cast",
        "name": name,
        "elimination": chronicle.find_recent_elimination(world, name),
        "waiting": world.queue.filter(kind=RequestKind.CHARACTER, name=name).exists(),
    }
    return TemplateResponse(
        request, "rongeurs/absent.html", context, status=200 if "HX-Request" in request.headers else 404
    )
