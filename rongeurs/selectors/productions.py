"""Movies as the pages show them: with their first candidates, or with their cast."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.deprecation import keep_old_names
from rongeurs.models import Character, Movie, Role, World
from rongeurs.rules.movies import NAMED_CANDIDATES, Stage
from rongeurs.selectors import careers


class Poster(NamedTuple):
    movie: Movie
    candidates: int
    cast: list[Character]
    first_candidates: Sequence[Character] = ()

    @property
    def eliminated_names(self) -> list[str]:
        """The names in the credits whose characters are no longer in play."""
        in_play = {actor.name for actor in self.cast}
        return [name for name in self.movie.credits if name not in in_play]


class StageGroup(NamedTuple):
    """The oldest movies at one stage, and how many more there are."""

    stage: Stage
    posters: list[Poster]
    more: int


def group_by_stage(world: World, most: int) -> list[StageGroup]:
    at_stage = defaultdict(list)
    for movie in careers.list_movies(world).exclude(stage=Stage.DONE):
        at_stage[movie.stage].append(movie)
    posters = build_posters(movie for movies in at_stage.values() for movie in movies[:most])
    return [
        StageGroup(stage, [each for each in posters if each.movie.stage == stage], len(at_stage[stage][most:]))
        for stage in Stage
        if stage != Stage.DONE
    ]


def build_posters(movies: Iterable[Movie]) -> list[Poster]:
    all_movies = list(movies)
    roles = Role.objects.filter(movie__in=[movie for movie in all_movies if movie.stage != Stage.AUDITIONS])
    casts = defaultdict(list)
    for role in roles.select_related("actor").order_by("actor"):
        casts[role.movie_id].append(role.actor)
    auditions = {movie.world_id: movie for movie in all_movies if movie.stage == Stage.AUDITIONS}
    calls = {world: _build_audition_poster(movie) for world, movie in auditions.items()}
    return [
        calls[movie.world_id]._replace(movie=movie)
        if movie.stage == Stage.AUDITIONS
        else Poster(movie, 0, casts[movie.pk])
        for movie in all_movies
    ]


def _build_audition_poster(movie: Movie) -> Poster:
    roles = careers.list_roles(movie)
    first = Character.objects.filter(id__in=roles.order_by("actor").values("actor")[:NAMED_CANDIDATES])
    return Poster(movie, roles.count(), [], list(first.order_by("id")))


keep_old_names(__name__, Lot="StageGroup", in_production="group_by_stage", posters="build_posters")
