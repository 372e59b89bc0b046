from functools import partial
from typing import TypedDict

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.idempotency import idempotent
from core.api.lists import respond_with_list
from core.api.schema import IDEMPOTENCY_KEY, IF_NONE_MATCH, operation
from core.api.serializers import ListQuerySerializer, slice_list
from core.db.transactions import read_snapshot
from rongeurs.access import get_player
from rongeurs.api.base import WorldRoutesViewSet
from rongeurs.api.serializers import EventsQuerySerializer
from rongeurs.api.worlds import NO_WORLD
from rongeurs.selectors import reports, worlds
from rongeurs.services import timers, turns

SUMMARY = {"turnNumber": 2, "population": 2, "eventCount": 1, "counts": {"contactRefused": 1}}
EVENT = {
    "kind": "contactRefused",
    "name": "Charlie",
    "other": "Alice",
    "reason": "lowReputation",
    "details": {"reputationScore": 63, "needed": 69},
    "description": "Alice refused Charlie: Charlie had 63 reputation and needed 69.",
}


class TurnPlayed(TypedDict):
    turnNumber: int


class TurnViewSet(WorldRoutesViewSet):
    @operation(
        "Play a turn",
        parameters=[IDEMPOTENCY_KEY],
        answers={200: TurnPlayed},
        errors=NO_WORLD,
        example={"turnNumber": 1},
    )
    @idempotent
    def play(self, request: Request, slug: str) -> Response:
        report = turns.play(slug=slug, player=get_player(request), caller=self.caller)
        return Response(TurnPlayed(turnNumber=report.number))

    @operation(
        "List the turns played",
        query=ListQuerySerializer,
        parameters=[IF_NONE_MATCH],
        answers={200: list[reports.TurnSummary]},
        errors=NO_WORLD,
        example=[SUMMARY],
    )
    def index(self, request: Request, slug: str) -> HttpResponseBase:
        world = worlds.get_world(slug)
        timers.resume_timers(world)
        played = slice_list(reports.list_reports(world), **ListQuerySerializer.read(request.query_params))
        return respond_with_list(request, played, partial(map, reports.build_summary), etag=world.etag)

    @operation(
        "Read a turn's report",
        query=EventsQuerySerializer,
        answers={200: reports.TurnView},
        errors=NO_WORLD | {404: ["WORLD_NOT_FOUND", "TURN_NOT_FOUND"]},
        example=SUMMARY | {"events": [EVENT]},
    )
    def retrieve(self, request: Request, number: int, slug: str) -> HttpResponseBase:
        """Events come in the order in which they happened. `eventCount` and `counts` cover the whole turn."""
        query = EventsQuerySerializer.read(request.query_params)
        with read_snapshot():
            summary, events = reports.select_turn(slug, number, **query)
            build = partial(map, reports.build_event_view)
            return respond_with_list(request, events, build, inside=(summary, "events"))
