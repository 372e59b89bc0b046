"""The routes of one player."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.games import MOVE_ERRORS, SEAT_ERRORS, get_game_and_seat, respond_to_move
from club.api.tables import SEAT_TOKEN
from club.models import SEAT_COUNTS
from core.api.schema import IDEMPOTENCY_KEY, IF_MATCH, IF_NONE_MATCH, operation
from core.api.serializers import ListQuerySerializer, slice_list
from core.api.views import respond_if_changed
from skirmish.api.base import SkirmishViewSet
from skirmish.api.serializers import SkirmishMoveSerializer
from skirmish.models import Game
from skirmish.rules import Action
from skirmish.rules.forms import ListedMove
from skirmish.selectors import moves, views
from skirmish.services import turns

_SEAT = [OpenApiParameter("player", int, OpenApiParameter.PATH, enum=list(range(SEAT_COUNTS[-1]))), SEAT_TOKEN]
_WRITING = [*_SEAT, IF_MATCH, IDEMPOTENCY_KEY]
_RESIGN_CODES = ["INVALID_PLAYER", "GAME_OVER", "PLAYER_LEFT"]
_WALK_CODES = ["ALREADY_THERE", "CELL_BLOCKED", "NO_WAY", "NO_WALKS_LEFT", "NOT_ENOUGH_MOVEMENT"]
_ACTION_CODES = ["ALREADY_ACTED", "NOT_ADJACENT", "NO_RIVAL"]
_DOOR_CODES = ["NO_DOOR", "DOOR_ALREADY_OPEN", "DOOR_ALREADY_CLOSED", "DOORWAY_TAKEN"]
_ANY_MOVE_CODES = [*_RESIGN_CODES, "NOT_YOUR_TURN", "INVALID_MOVE", "OFF_THE_MAP"]


class SeatViewSet(SkirmishViewSet):
    @operation(
        "Read a game from a seat", parameters=[*_SEAT, IF_NONE_MATCH], answers={200: views.GameView}, errors=SEAT_ERRORS
    )
    def retrieve(self, request: Request, id: int, player: str) -> Response:
        game, _ = get_game_and_seat(request, Game, id, player)
        return respond_if_changed(request, game.etag, lambda: views.build_view(game))

    @operation(
        "List the legal moves",
        query=ListQuerySerializer,
        parameters=[*_SEAT, IF_NONE_MATCH],
        answers={200: list[ListedMove]},
        errors=SEAT_ERRORS,
        example=[{"action": "walk", "row": 1, "col": 2, "cost": 1, "path": [{"row": 1, "col": 2}]}, {"action": "end"}],
    )
    def legal_moves(self, request: Request, id: int, player: str) -> Response:
        """Each move is listed once, except resigning. The list is empty when it is not this player's turn."""
        game, seat = get_game_and_seat(request, Game, id, player)
        query = ListQuerySerializer.read(request.query_params)
        return respond_if_changed(request, game.etag, lambda: slice_list(moves.list_legal_moves(game, seat), **query))

    @operation(
        "Play a move",
        body=SkirmishMoveSerializer,
        parameters=_WRITING,
        answers={200: views.GameView},
        errors=MOVE_ERRORS | {400: _ANY_MOVE_CODES + _WALK_CODES + _ACTION_CODES + _DOOR_CODES},
        body_example={"action": "walk", "row": 1, "col": 2},
    )
    def play(self, request: Request, id: int, player: str) -> Response:
        """A listed move can be sent as it is. `resign` is allowed on anyone's turn."""
        return _play(request, id, player)

    @operation("Resign", parameters=_WRITING, answers={200: views.GameView}, errors=MOVE_ERRORS | {400: _RESIGN_CODES})
    def resign(self, request: Request, id: int, player: str) -> Response:
        """This is the move `resign`, at the route that it has in every game with seats."""
        return _play(request, id, player, {"action": Action.RESIGN})


def _play(request: Request, game_id: int, player: str, body: dict[str, Any] | None = None) -> Response:
    return respond_to_move(
        request,
        Game,
        game_id,
        player,
        play=turns.play,
        lose_on_time=turns.lose_on_time,
        show=lambda game, seat: views.build_view(game),
        body=body,
    )
