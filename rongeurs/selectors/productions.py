"""Movies as the pages show them: with a count of their candidates, or with their cast."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count

from core.deprecation import keep_old_names
from rongeurs.models import Character, Movie, Role, World
from rongeurs.rules.movies import Stage
from rongeurs.selectors import careers


class Poster(NamedTuple):
    movie: Movie
    candidates: int
    cast: list[Character]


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
    auditioning = Role.objects.filter(movie__in=[movie for movie in all_movies if movie.stage == Stage.AUDITIONS])
    candidates = dict(auditioning.values_list("movie").annotate(Count("id")))
    roles = Role.objects.filter(movie__in=[movie for movie in all_movies if movie.stage != Stage.AUDITIONS])
    casts = defaultdict(list)
    for role in roles.select_related("actor").order_by("actor"):
        casts[role.movie_id].append(role.actor)
    return [Poster(movie, candidates.get(movie.pk, 0), casts[movie.pk]) for movie in all_movies]


keep_old_names(__name__, Lot="StageGroup", in_production="group_by_stage", posters="build_posters")
