"""The routes of one player."""

from collections.abc import Callable
from functools import partial
from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.games import MOVE_ERRORS, SEAT_ERRORS, get_game_and_seat, respond_to_move
from club.api.tables import SEAT_TOKEN
from core.api.permissions import HasAccess
from core.api.schema import IDEMPOTENCY_KEY, IF_MATCH, IF_NONE_MATCH, operation
from core.api.serializers import ListQuerySerializer, slice_list
from core.api.views import ApiViewSet, respond_if_changed, respond_with_etag
from core.http.lanes import thinks
from jaipur.api import examples
from jaipur.api.permissions import HasSeatToken
from jaipur.api.serializers import JaipurExchangeSerializer, JaipurSellSerializer, JaipurTakeGoodSerializer
from jaipur.models import Game
from jaipur.rules import SEATS, Action
from jaipur.selectors import moves, views
from jaipur.services import bots
from jaipur.services import games as services
from jaipur.services.turns import lose_on_time

SEAT = [OpenApiParameter("player", int, OpenApiParameter.PATH, enum=list(SEATS)), SEAT_TOKEN]


def describe_move_operation(summary: str, codes: str, **body: Any) -> Callable[[Callable[..., Response]], Any]:
    return operation(
        summary,
        parameters=[*SEAT, IF_MATCH, IDEMPOTENCY_KEY],
        answers={200: views.SeatView},
        errors=MOVE_ERRORS | {400: ["INVALID_PLAYER", "GAME_OVER", *codes.split()]},
        example=examples.SEAT_VIEW,
        **body,
    )


class SeatViewSet(ApiViewSet):
    permission_classes = [HasAccess | HasSeatToken]

    @operation(
        "Read a game from a seat",
        parameters=[*SEAT, IF_NONE_MATCH],
        answers={200: views.SeatView},
        errors=SEAT_ERRORS,
        example=examples.SEAT_VIEW,
    )
    def retrieve(self, request: Request, id: int, player: str) -> Response:
        game, seat = get_game_and_seat(request, Game, id, player)
        return respond_if_changed(request, game.etag, lambda: views.build_seat_view(game, seat))

    @operation(
        "List the legal moves",
        query=ListQuerySerializer,
        parameters=[*SEAT, IF_NONE_MATCH],
        answers={200: list[moves.MoveForm]},
        errors=SEAT_ERRORS,
        example=[examples.MOVE, {"action": "take-camels"}],
    )
    def legal_moves(self, request: Request, id: int, player: str) -> Response:
        """Each move is listed once, except resigning. The list is empty when it is not this player's turn."""
        game, seat = get_game_and_seat(request, Game, id, player)
        query = ListQuerySerializer.read(request.query_params)
        return respond_if_changed(request, game.etag, lambda: slice_list(moves.list_legal_moves(game, seat), **query))

    @operation(
        "Ask what the hard bot would play",
        parameters=SEAT,
        answers={200: moves.MoveForm},
        errors=SEAT_ERRORS | {400: ["GAME_OVER", "NOT_YOUR_TURN"], 403: [*SEAT_ERRORS[403], "HINTS_OFF"]},
        example=examples.MOVE,
    )
    @thinks
    def hint(self, request: Request, id: int, player: str) -> Response:
        """The bot knows only what this seat knows. The answer takes up to a second."""
        game, seat = get_game_and_seat(request, Game, id, player)
        return respond_with_etag(moves.format_move(bots.compute_hint(game=game, seat=seat)), game.etag)

    @describe_move_operation(
        "Take one good",
        "NOT_YOUR_TURN INVALID_MOVE NOT_A_GOOD NOT_IN_MARKET HAND_FULL",
        body=JaipurTakeGoodSerializer,
        body_example={"good": "gold"},
    )
    def take_good(self, request: Request, id: int, player: str) -> Response:
        return _play(request, id, player, Action.TAKE_GOOD)

    @describe_move_operation("Take all the camels", "NOT_YOUR_TURN NO_CAMELS")
    def take_camels(self, request: Request, id: int, player: str) -> Response:
        return _play(request, id, player, Action.TAKE_CAMELS)

    @describe_move_operation(
        "Exchange cards with the market",
        "NOT_YOUR_TURN INVALID_MOVE UNEVEN_EXCHANGE EXCHANGE_TOO_SMALL NOT_A_GOOD NOT_IN_MARKET SAME_GOOD "
        "NOT_IN_HAND NOT_IN_HERD HAND_FULL TOO_MANY_EXCHANGES",
        body=JaipurExchangeSerializer,
        body_example={"take": ["gold", "gold"], "give": ["cloth", "camel"]},
    )
    def exchange(self, request: Request, id: int, player: str) -> Response:
        return _play(request, id, player, Action.EXCHANGE)

    @describe_move_operation(
        "Sell cards of one good",
        "NOT_YOUR_TURN INVALID_MOVE NOT_A_GOOD SALE_TOO_SMALL NOT_IN_HAND",
        body=JaipurSellSerializer,
        body_example={"good": "leather", "count": 3},
    )
    def sell(self, request: Request, id: int, player: str) -> Response:
        return _play(request, id, player, Action.SELL)

    @describe_move_operation("Resign", "")
    def resign(self, request: Request, id: int, player: str) -> Response:
        """Resigning loses the whole game, and is allowed on either player's turn."""
        return _play(request, id, player, Action.RESIGN)


def _play(request: Request, game_id: int, player: str, action: Action) -> Response:
    return respond_to_move(
        request,
        Game,
        game_id,
        player,
        play=partial(services.play, action=action),
        lose_on_time=lose_on_time,
        show=views.build_seat_view,
        body={} if action in (Action.TAKE_CAMELS, Action.RESIGN) else None,
    )
