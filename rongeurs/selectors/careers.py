"""Movies and lawsuits."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypedDict

from django.db.models import Exists, Q, QuerySet, Subquery

from core.api.serializers import slice_list
from core.db.transactions import read_snapshot
from core.deprecation import keep_old_names
from rongeurs.bulk import InArray
from rongeurs.models import Character, Lawsuit, Movie, Role, World
from rongeurs.rules.actions import ActionCode
from rongeurs.rules.movies import MovieType, Stage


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


def list_roles(movie: Movie) -> QuerySet[Role]:
    """Return a movie's cast or its candidates, whose rows are those of its world's oldest audition."""
    if movie.stage != Stage.AUDITIONS:
        return movie.roles.all()
    return Role.objects.filter(movie=Subquery(_list_audition_ids(movie.world_id)[:1]))


def _list_audition_ids(world_id: int) -> QuerySet[Movie, Any]:
    return Movie.objects.filter(world=world_id, stage=Stage.AUDITIONS).order_by("id").values("id")


def list_actors_of_movie(movie: Movie) -> QuerySet[Character]:
    return Character.objects.filter(id__in=list_roles(movie).values("actor")).order_by("id")


def list_movies_of_actor(actor: Character) -> QuerySet[Movie]:
    is_candidate = Exists(actor.roles.filter(movie__stage=Stage.AUDITIONS))
    parts = Q(id__in=actor.roles.values("movie")) | Q(is_candidate, stage=Stage.AUDITIONS)
    return Movie.objects.filter(parts, world=actor.world_id).order_by("id")


def list_lawsuits(world: World) -> QuerySet[Lawsuit]:
    return world.lawsuits.select_related("character__lawyer").order_by("id")


@read_snapshot()
def list_movie_views(slug: str, **part: int) -> list[MovieView]:
    return build_movie_views(list(slice_list(list_movies(get_career_world(slug)), **part)))


def build_movie_views(movies: list[Movie]) -> list[MovieView]:
    """Build the views of some movies of one world."""
    filming = {movie.pk for movie in movies if movie.stage == Stage.FILMING}
    roles = Role.objects.filter(InArray("movie", filming))
    if audition := next((movie for movie in movies if movie.stage == Stage.AUDITIONS), None):
        roles |= list_roles(audition)
    casts, candidates = defaultdict[int, list[str]](list), list[str]()
    for movie_id, name in roles.order_by("actor").values_list("movie", "actor__name").iterator():
        (casts[movie_id] if movie_id in filming else candidates).append(name)
    return [
        MovieView(
            title=movie.title,
            type=MovieType(movie.type),
            potentialCasting=candidates.copy() if movie.stage == Stage.AUDITIONS else [],
            casting=casts[movie.pk],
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
