"""The routes of a game as a whole."""

from functools import partial

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from club.api import games
from club.api.games import DELETE_ERRORS, GAME_ERRORS, GamesQuerySerializer, HistoryQuerySerializer
from club.api.tables import SEAT_TOKEN, get_seat_token
from core.api.idempotency import run_idempotently
from core.api.lists import respond_with_list
from core.api.permissions import HasAccess
from core.api.schema import IDEMPOTENCY_KEY, IF_MATCH, IF_NONE_MATCH, operation
from core.api.serializers import ListQuerySerializer, slice_list
from core.api.views import ApiViewSet, read_if_match, respond_if_changed
from jaipur.api import examples
from jaipur.api.permissions import HasSeatToken
from jaipur.api.serializers import JaipurNewGameSerializer
from jaipur.models import Game
from jaipur.selectors import moves, views
from jaipur.services import games as services


class GameViewSet(ApiViewSet):
    permission_classes = [HasAccess | HasSeatToken]

    @operation(
        "List the open games",
        query=GamesQuerySerializer,
        answers={200: list[views.Summary]},
        example=[examples.SUMMARY],
    )
    def index(self, request: Request) -> HttpResponseBase:
        """Games come oldest first; by default, only those in progress. Private games are never listed."""
        return games.respond_with_open_games(request, Game)

    @operation(
        "Start a game",
        body=JaipurNewGameSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: views.CreatedGame},
        errors={400: ["INVALID_NAME"]},
        body_example={"name": "Friday", "opponent": "medium"},
        example=examples.SUMMARY,
    )
    def create(self, request: Request) -> Response:
        """A private game ignores `Idempotency-Key`, since its tokens must not be stored."""
        options = JaipurNewGameSerializer.read(request.data)

        def start() -> Response:
            game, tokens = services.create(caller=self.caller, **options)
            created = views.CreatedGame(id=game.pk, name=game.name)
            if game.private and game.table:
                created["seats"], created["watchToken"] = tokens, game.table.watch_token
            return Response(created, 201, headers={"Cache-Control": "no-store"})

        return start() if options.get("private") else run_idempotently(request, start)

    @operation(
        "Watch a game",
        parameters=[SEAT_TOKEN, IF_NONE_MATCH],
        answers={200: views.SpectatorView},
        errors=GAME_ERRORS,
        example=examples.SPECTATOR_VIEW,
    )
    def retrieve(self, request: Request, id: int) -> Response:
        game = games.get_game_for_spectator(request, Game, id)
        return respond_if_changed(request, game.etag, lambda: views.build_spectator_view(game))

    @operation(
        "Delete a game",
        parameters=[SEAT_TOKEN, IF_MATCH],
        answers={200: None},
        errors=DELETE_ERRORS,
    )
    def destroy(self, request: Request, id: int) -> Response:
        services.delete(caller=self.caller, game_id=id, token=get_seat_token(request), expected=read_if_match(request))
        return Response()

    @operation(
        "List the moves played",
        query=HistoryQuerySerializer,
        parameters=[SEAT_TOKEN, IF_NONE_MATCH],
        answers={200: list[moves.PlayedMove]},
        errors=GAME_ERRORS,
        example=[examples.PLAYED],
    )
    def history(self, request: Request, id: int) -> HttpResponseBase:
        """Moves are numbered from 1, through all the rounds."""
        game = games.get_game_for_spectator(request, Game, id)
        query = HistoryQuerySerializer.read(request.query_params)
        # Moves are numbered without a gap, so an offset need not walk past those that it skips.
        since = min(query.pop("since") + query.pop("offset", 0), game.move_count)
        played = slice_list(moves.list_played_moves(game, since), **query)
        return respond_with_list(request, played, partial(map, moves.format_played_move), etag=game.etag)

    @operation(
        "Replay a finished game",
        query=ListQuerySerializer,
        parameters=[SEAT_TOKEN, IF_NONE_MATCH],
        answers={200: list[moves.OpenPosition]},
        errors=GAME_ERRORS | {409: ["GAME_NOT_OVER"]},
        example=[examples.OPEN_POSITION],
    )
    def replay(self, request: Request, id: int) -> HttpResponseBase:
        """The list has each round's deal, then the table after each move. The deck and piles list their top first."""
        game = games.get_game_for_spectator(request, Game, id)
        steps = moves.iterate_replay_steps(game, **ListQuerySerializer.read(request.query_params))
        return respond_with_list(request, steps, partial(map, moves.format_open_position), etag=game.etag)
