"""What the routes of every game with seats have in common: who may ask, and how a move is received."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.tables import get_seat_token
from club.models.games import AnyGame, Status, TableGame, fetch_game
from club.selectors import games
from club.services.bots import resume_bot_move
from club.services.clocks import end_game_if_late
from club.services.seats import claim_seat
from core.accounts.access import get_caller
from core.api.idempotency import run_idempotently
from core.api.lists import respond_with_list
from core.api.parsers import read_json_object
from core.api.serializers import ChoiceField, ListQuerySerializer, WholeField, slice_list
from core.api.views import read_if_match, respond_with_etag
from core.plain.errors import Refusal

ALL = "all"
GAME_ERRORS = {403: ["SEAT_TOKEN_REQUIRED", "NOT_OWNER"], 404: ["GAME_NOT_FOUND"]}
DELETE_ERRORS = GAME_ERRORS | {403: [*GAME_ERRORS[403], "RATED_GAME"]}
MOVE_ERRORS = {403: ["SEAT_TOKEN_REQUIRED", "BOT_SEAT", "NOT_OWNER"], 404: ["GAME_NOT_FOUND"]}
SEAT_ERRORS = MOVE_ERRORS | {404: ["GAME_NOT_FOUND", "PLAYER_NOT_FOUND"]}


class GamesQuerySerializer(ListQuerySerializer):
    status = ChoiceField([*Status.values, ALL], default=Status.PLAYING.value)


class HistoryQuerySerializer(ListQuerySerializer):
    since = WholeField(default=0, help_text="The number of the last move already known.")


def respond_with_open_games(request: Request, model: type[TableGame]) -> HttpResponseBase:
    query = GamesQuerySerializer.read(request.query_params)
    status = query.pop("status")
    found: QuerySet[Any] = games.list_open_games(model, None if status == ALL else status, get_caller(request))
    return respond_with_list(request, slice_list(found.values("id", "name"), **query))


def get_game_for_spectator(request: Request, model: type[AnyGame], game_id: int) -> AnyGame:
    game = fetch_game(model, game_id)
    games.require_spectator(game, get_seat_token(request), get_caller(request))
    resume_bot_move(game)
    return game


def get_game_and_seat(request: Request, model: type[AnyGame], game_id: int, player: str) -> tuple[AnyGame, int]:
    game = fetch_game(model, game_id)
    seat = games.read_seat(game, player)
    games.require_seat(game, seat, get_seat_token(request), get_caller(request))
    _claim_seat(request, game, seat)
    resume_bot_move(game)
    return game, seat


def respond_to_move(
    request: Request,
    model: type[AnyGame],
    game_id: int,
    player: str,
    *,
    play: Callable[..., AnyGame],
    lose_on_time: Callable[[AnyGame], None],
    show: Callable[[AnyGame, int], Any],
    body: dict[str, Any] | None = None,
) -> Response:
    """Call a game's service `play`, once for each `Idempotency-Key`. A route that reads no body gives its own."""
    seat, token = games.read_seat_by_id(model, game_id, player, moving=True), get_seat_token(request)
    caller, received = get_caller(request), timezone.now()
    try:
        body = read_json_object(request) if body is None else body
    except Refusal:
        # A missing game or a forbidden seat is reported before a malformed body.
        games.require_seat(fetch_game(model, game_id), seat, token, caller)
        raise

    def play_move() -> Response:
        expected = read_if_match(request)
        game = play(
            game_id=game_id, seat=seat, token=token, body=body, expected=expected, caller=caller, received=received
        )
        _claim_seat(request, game, seat)
        return respond_with_etag(show(game, seat), game.etag)

    if "HTTP_IDEMPOTENCY_KEY" in request.META:
        # A stored answer shows the game, so the token is checked before the answer is sent again.
        games.require_seat(fetch_game(model, game_id), seat, token, caller)
    with end_game_if_late(model, game_id, lose_on_time):
        return run_idempotently(request, play_move, seat=f"{game_id}/{seat}")


def _claim_seat(request: Request, game: TableGame, seat: int) -> None:
    if game.private:
        account_id = get_caller(request).account_id
        claim_seat(game=game.slug, game_id=game.pk, number=seat, token=get_seat_token(request), account_id=account_id)
