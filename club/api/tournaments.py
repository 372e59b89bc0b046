from functools import partial

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, ListField

from club.api.fields import build_game_field, build_map_field, build_move_seconds_field
from club.selectors import tournaments
from club.services import tournaments as services
from core.api.idempotency import idempotent
from core.api.lists import respond_with_list
from core.api.schema import IDEMPOTENCY_KEY, IF_MATCH, IF_NONE_MATCH, operation
from core.api.serializers import InputSerializer, ListQuerySerializer, NameField, WholeField, slice_list
from core.api.views import ApiViewSet, read_if_match, respond_if_changed
from core.db.transactions import read_snapshot

ERRORS = {404: ["TOURNAMENT_NOT_FOUND"]}
VIEW = {200: tournaments.TournamentView}


class NewTournamentSerializer(InputSerializer):
    name = NameField()
    game = build_game_field()
    gamesPerPair = WholeField(
        1, services.MOST_GAMES_PER_PAIR, source="games_per_pair", required=False, help_text="Default: 2."
    )
    moveSeconds = build_move_seconds_field("The time for each move. Default: 60.")
    map = build_map_field()
    bots = ListField(
        child=CharField(max_length=20), required=False, max_length=20, help_text="The built-in bots that enter."
    )


class TournamentViewSet(ApiViewSet):
    @operation(
        "List the tournaments",
        query=ListQuerySerializer,
        parameters=[IF_NONE_MATCH],
        answers={200: list[tournaments.TournamentSummary]},
    )
    def index(self, request: Request) -> HttpResponseBase:
        found = slice_list(tournaments.list_tournaments(), **ListQuerySerializer.read(request.query_params))
        build = partial(map, tournaments.format_summary)
        return respond_with_list(request, found, build, topics=[tournaments.get_list_topic()])

    @operation(
        "Open a tournament",
        body=NewTournamentSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: tournaments.TournamentView},
        errors={400: ["INVALID_NAME", "INVALID_MAP"], 403: ["NOT_OWNER"], 404: ["MAP_NOT_FOUND"]},
        body_example={"name": "Friday", "game": "jaipur", "gamesPerPair": 2, "moveSeconds": 5, "bots": ["easy"]},
    )
    @idempotent
    def create(self, request: Request) -> Response:
        options = NewTournamentSerializer.read(request.data)
        return _respond(services.create_tournament(caller=self.caller, **options).pk, 201)

    @operation("Read a tournament", parameters=[IF_NONE_MATCH], answers=VIEW, errors=ERRORS)
    def retrieve(self, request: Request, id: int) -> Response:
        with read_snapshot():
            tournament = tournaments.get_tournament(id)
            players = tournaments.list_entrants(tournament)
            services.resume_tournament(tournament)
            etag = tournaments.build_tournament_etag(tournament, players)
            return respond_if_changed(request, etag, lambda: tournaments.build_tournament_view(tournament, players))

    @operation(
        "Enter a tournament",
        parameters=[IDEMPOTENCY_KEY],
        answers=VIEW,
        errors=ERRORS | {409: ["TOURNAMENT_STARTED", "TOURNAMENT_FULL"]},
    )
    @idempotent
    def join(self, request: Request, id: int) -> Response:
        """Entering again changes nothing. The entrant's games appear in `/api/me/tables`, one at a time."""
        return _respond(services.join_tournament(caller=self.caller, tournament_id=id).pk)

    @operation(
        "Leave a tournament before its start",
        parameters=[IDEMPOTENCY_KEY],
        answers=VIEW,
        errors=ERRORS | {409: ["TOURNAMENT_STARTED"]},
    )
    @idempotent
    def leave(self, request: Request, id: int) -> Response:
        return _respond(services.leave_tournament(caller=self.caller, tournament_id=id).pk)

    @operation(
        "Start a tournament",
        parameters=[IDEMPOTENCY_KEY],
        answers=VIEW,
        errors=ERRORS | {403: ["NOT_OWNER"], 409: ["TOURNAMENT_STARTED", "TOO_FEW_ENTRANTS"]},
    )
    @idempotent
    def start(self, request: Request, id: int) -> Response:
        return _respond(services.start_tournament(caller=self.caller, tournament_id=id).pk)

    @operation(
        "Delete a tournament that has no result yet",
        parameters=[IF_MATCH, IDEMPOTENCY_KEY],
        answers={200: None},
        errors=ERRORS | {403: ["NOT_OWNER"], 409: ["TOURNAMENT_HAS_RESULTS"]},
    )
    @idempotent
    def destroy(self, request: Request, id: int) -> Response:
        services.delete_tournament(caller=self.caller, tournament_id=id, expected=read_if_match(request))
        return Response()


def _respond(tournament_id: int, status: int = 200) -> Response:
    with read_snapshot():
        tournament = tournaments.get_tournament(tournament_id)
        return Response(tournaments.build_tournament_view(tournament, tournaments.list_entrants(tournament)), status)
