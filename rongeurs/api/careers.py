from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.idempotency import idempotent
from core.api.lists import respond_with_list
from core.api.schema import IDEMPOTENCY_KEY, operation
from core.api.serializers import ListQuerySerializer, slice_list
from core.db.transactions import read_snapshot
from core.plain.errors import NotFound
from core.plain.phrases import Phrase
from rongeurs.api.base import WorldRoutesViewSet
from rongeurs.api.serializers import RongeursActionSerializer, RongeursNewMovieSerializer
from rongeurs.api.worlds import NO_WORLD, report_missing_world_first
from rongeurs.rules.requests import Action, Proposal
from rongeurs.rules.worlds import CAREER_WORLD
from rongeurs.selectors import careers as selectors
from rongeurs.services import queue

NO_CAREER = NO_WORLD | {404: ["WORLD_NOT_FOUND", "NOT_IN_RULESET"]}
_MOVIES_A_BATCH = 50
_NAMES_A_BATCH = 500_000


class CareerViewSet(WorldRoutesViewSet):
    def choose_bare_world(self) -> str:
        if (slug := super().choose_bare_world()) != CAREER_WORLD:
            why = Phrase(
                "This server plays the classic rules, without movies or lawsuits. "
                "Start it with --ruleset career, or set LUDOTHEQUE_RULESET=career."
            )
            raise NotFound("NOT_IN_RULESET", why)
        return slug

    @operation(
        "List the movies",
        query=ListQuerySerializer,
        answers={200: list[selectors.MovieView]},
        errors=NO_CAREER,
        example=[{"title": "Sawdust", "type": "B", "potentialCasting": [], "casting": ["Bob", "Iris"], "boxOffice": 0}],
    )
    def movies(self, request: Request, slug: str) -> HttpResponseBase:
        query = ListQuerySerializer.read(request.query_params)
        with read_snapshot():
            world = selectors.get_career_world(slug)
            # A movie may have every actor for a candidate.
            batch = min(_MOVIES_A_BATCH, 1 + _NAMES_A_BATCH // (1 + world.hamsters))
            movies = slice_list(selectors.list_movies(world), **query)
            return respond_with_list(request, movies, selectors.build_movie_views, batch=batch)

    @operation(
        "Queue a movie",
        body=RongeursNewMovieSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={200: None},
        errors=NO_CAREER | {400: ["INVALID_MOVIE_TYPE", "INVALID_TITLE"]},
        body_example={"title": "Sawdust", "type": "B"},
    )
    @idempotent
    def propose(self, request: Request, slug: str) -> Response:
        """One movie enters each turn."""
        with report_missing_world_first(slug, selectors.get_career_world):
            proposal = Proposal(**RongeursNewMovieSerializer.read(request.data))
        queue.append(slug=slug, requests=[proposal], caller=self.caller)
        return Response()

    @operation(
        "Queue an action",
        body=RongeursActionSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={200: None},
        errors=NO_CAREER | {400: ["INVALID_ACTION_CODE", "INVALID_NAME"]},
        body_example={"from": "Bob", "to": "Iris", "actionCode": "FR"},
    )
    @idempotent
    def act(self, request: Request, slug: str) -> Response:
        """In one turn, a name sends one action at most and is the target of one at most."""
        with report_missing_world_first(slug, selectors.get_career_world):
            action = Action(**RongeursActionSerializer.read(request.data))
        queue.append(slug=slug, requests=[action], caller=self.caller)
        return Response()

    @operation(
        "List the unsettled lawsuits",
        query=ListQuerySerializer,
        answers={200: list[selectors.LawsuitView]},
        errors=NO_CAREER,
        example=[{"turnNumber": 2, "characterName": "Bob", "actionCode": "FR", "lawyerName": None}],
    )
    def lawsuits(self, request: Request, slug: str) -> HttpResponseBase:
        query = ListQuerySerializer.read(request.query_params)
        with read_snapshot():
            return respond_with_list(
                request, selectors.select_lawsuit_rows(slug, **query), selectors.build_lawsuit_views
            )
