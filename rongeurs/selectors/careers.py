"""Movies and lawsuits."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypedDict

from django.db.models import QuerySet

from core.api.serializers import slice_list
from core.db.transactions import read_snapshot
from core.deprecation import keep_old_names
from rongeurs.bulk import InArray
from rongeurs.models import Lawsuit, Movie, Role, World
from rongeurs.rules.actions import ActionCode
from rongeurs.rules.movies import UNFINISHED, MovieType, Stage


class MovieView(TypedDict):
    """`casting` is empty except while the movie is filming."""

    title: str
    type: MovieType
    potentialCasting: list[str]
    casting: list[str]
    boxOffice: int


class LawsuitView(TypedDict):
    turnNumber: int
    characterName: str
    actionCode: ActionCode
    lawyerName: str | None


def get_career_world(slug: str) -> World:
    world = World.objects.get_by_slug(slug)
    world.require_careers()
    return world


def list_movies(world: World) -> QuerySet[Movie]:
    return world.movies.order_by("id")


def list_lawsuits(world: World) -> QuerySet[Lawsuit]:
    return world.lawsuits.select_related("character__lawyer").order_by("id")


@read_snapshot()
def list_movie_views(slug: str, **part: int) -> list[MovieView]:
    return build_movie_views(list(slice_list(list_movies(get_career_world(slug)), **part)))


def build_movie_views(movies: list[Movie]) -> list[MovieView]:
    roles = Role.objects.filter(InArray("movie", (movie.pk for movie in movies if movie.stage in UNFINISHED)))
    names = defaultdict(list)
    for movie_id, name in roles.order_by("actor").values_list("movie", "actor__name"):
        names[movie_id].append(name)
    return [
        MovieView(
            title=movie.title,
            type=MovieType(movie.type),
            potentialCasting=names[movie.pk] if movie.stage == Stage.AUDITIONS else [],
            casting=names[movie.pk] if movie.stage == Stage.FILMING else [],
            boxOffice=movie.box_office,
        )
        for movie in movies
    ]


@read_snapshot()
def list_lawsuit_views(slug: str, **part: int) -> list[LawsuitView]:
    return build_lawsuit_views(select_lawsuit_rows(slug, **part))


def select_lawsuit_rows(slug: str, **part: int) -> QuerySet[Lawsuit, Any]:
    columns = ("turn_number", "character__name", "action_code", "character__lawyer__name")
    return slice_list(list_lawsuits(get_career_world(slug)).values_list(*columns), **part)


def build_lawsuit_views(rows: Iterable[Any]) -> list[LawsuitView]:
    return [
        LawsuitView(turnNumber=turn, characterName=name, actionCode=ActionCode(code), lawyerName=lawyer)
        for turn, name, code, lawyer in rows
    ]


keep_old_names(
    __name__,
    career_world="get_career_world",
    movies="list_movies",
    lawsuits="list_lawsuits",
    movie_views="list_movie_views",
    lawsuit_views="list_lawsuit_views",
)
