"""The routes of a game as a whole."""

from collections.abc import Sequence
from typing import cast

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from club.api import games
from club.api.games import DELETE_ERRORS, GAME_ERRORS, GamesQuerySerializer, HistoryQuerySerializer
from club.api.tables import SEAT_TOKEN, get_seat_token
from club.selectors.games import require_replay
from club.services.games import delete_game
from core.api.idempotency import replay_stored_answer, run_idempotently
from core.api.lists import respond_with_list
from core.api.schema import IDEMPOTENCY_KEY, IF_MATCH, IF_NONE_MATCH, operation
from core.api.serializers import ListQuerySerializer, slice_list
from core.api.views import read_if_match, respond_if_changed
from core.db.transactions import read_snapshot
from skirmish.api.base import SkirmishViewSet
from skirmish.api.serializers import SkirmishNewGameSerializer
from skirmish.models import Game
from skirmish.rules.forms import PlayedMove
from skirmish.selectors import moves, views
from skirmish.selectors.games import choose_map
from skirmish.services.games import create

_READING = [SEAT_TOKEN, IF_NONE_MATCH]
_STEPS_A_READ = 200


class GameViewSet(SkirmishViewSet):
    @operation(
        "List the open games",
        query=GamesQuerySerializer,
        answers={200: list[views.Summary]},
        example=[views.Summary(id=1, name="Mill Race")],
    )
    def index(self, request: Request) -> HttpResponseBase:
        """Games come oldest first; by default, only those in progress. Private games are never listed."""
        return games.respond_with_open_games(request, Game)

    @operation(
        "Start a game",
        body=SkirmishNewGameSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: views.CreatedGame},
        errors={
            400: ["INVALID_NAME", "INVALID_MAP", "TOO_FEW_SEATS", "TOO_MANY_SEATS", "UNEVEN_TEAMS"],
            403: ["NOT_OWNER"],
            404: ["MAP_NOT_FOUND"],
        },
        body_example={"map": "65f1c0de9b3e4a7d2c8f0a11", "seats": ["person", "easy"]},
    )
    def create(self, request: Request) -> Response:
        """A private game ignores `Idempotency-Key`, since its tokens must not be stored."""
        options = SkirmishNewGameSerializer.read(request.data)
        private = options.get("private", False)
        if not private and (stored := replay_stored_answer(request)):
            return stored
        chosen = choose_map(options.pop("map"), self.caller)

        def start() -> Response:
            game, tokens = create(caller=self.caller, chosen=chosen, **options)
            created = cast(views.CreatedGame, views.build_view(game))
            if game.table:
                created["seats"], created["watchToken"] = tokens, game.table.watch_token
            return Response(created, 201, headers={"Cache-Control": "no-store"})

        return start() if private else run_idempotently(request, start)

    @operation("Watch a game", parameters=_READING, answers={200: views.GameView}, errors=GAME_ERRORS)
    def retrieve(self, request: Request, id: int) -> Response:
        game = games.get_game_for_spectator(request, Game, id)
        return respond_if_changed(request, game.etag, lambda: views.build_view(game))

    @operation("Delete a game", parameters=[SEAT_TOKEN, IF_MATCH], answers={200: None}, errors=DELETE_ERRORS)
    def destroy(self, request: Request, id: int) -> Response:
        delete_game(
            Game, caller=self.caller, game_id=id, token=get_seat_token(request), expected=read_if_match(request)
        )
        return Response()

    @operation(
        "List the moves played",
        query=HistoryQuerySerializer,
        parameters=_READING,
        answers={200: list[PlayedMove]},
        errors=GAME_ERRORS,
    )
    def history(self, request: Request, id: int) -> HttpResponseBase:
        """Moves are numbered from 1. Running out of time is listed as `resign`, with the reason `time`."""
        game = games.get_game_for_spectator(request, Game, id)
        played = moves.select_played_moves(game, **HistoryQuerySerializer.read(request.query_params))
        return respond_with_list(request, played, etag=game.etag)

    @operation(
        "Replay a finished game",
        query=ListQuerySerializer,
        parameters=_READING,
        answers={200: list[moves.ReplayStep]},
        errors=GAME_ERRORS | {409: ["GAME_NOT_OVER"]},
    )
    def replay(self, request: Request, id: int) -> HttpResponseBase:
        """The list has the first position, then the board after each move."""
        with read_snapshot():
            game = games.get_game_for_spectator(request, Game, id)
            require_replay(game)
            numbers = slice_list(range(game.move_count + 1), **ListQuerySerializer.read(request.query_params))

            def build(batch: Sequence[int]) -> list[moves.ReplayStep]:
                return [moves.format_step(step) for step in moves.list_steps(game, len(batch), batch[0])]

            return respond_with_list(request, numbers, build, etag=game.etag, batch=_STEPS_A_READ)
