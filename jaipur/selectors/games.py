"""Finding games, for a caller who has the right to them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from club.selectors import games
from club.selectors.games import find_rematch as find_rematch
from core.accounts.callers import OPERATOR, Caller
from core.deprecation import keep_old_names
from jaipur.models import BOT_IS_DUE, Game, Status

_SEATS = {"0": 0, "1": 1}


def get_game(game_id: int) -> Game:
    return Game.objects.get_by_id(game_id)


def get_games_by_id(ids: Iterable[int]) -> dict[int, Game]:
    return Game.objects.in_bulk(set(ids))


def find_game_by_invitation(game_id: int, token: str) -> Game | None:
    """Return the game, if this token is its invitation and nobody has accepted it yet."""
    return next((game for game in Game.objects.filter(pk=game_id) if game.is_invitation(token)), None)


def get_game_for_spectator(game_id: int, token: str, caller: Caller = OPERATOR) -> Game:
    game = get_game(game_id)
    games.require_spectator(game, token, caller)
    return game


def get_game_for_seat(game_id: int, seat: int, token: str, caller: Caller = OPERATOR) -> Game:
    game = get_game(game_id)
    games.require_seat(game, seat, token, caller)
    return game


def read_seat(game_id: int, player: str, *, moving: bool = False) -> int:
    return games.read_seat_by_id(Game, game_id, player, moving=moving)


def has_seat_token(game_id: int, player: str | None, tokens: list[str]) -> bool:
    """Return whether one of these tokens belongs to the private seat named, or to either seat if none is."""
    game = Game.objects.filter(pk=game_id).only("token_hash_0", "token_hash_1").first() if tokens else None
    seats = {game.find_seat(token) for token in tokens} - {None} if game else set()
    return bool(seats) if player is None else _SEATS.get(player) in seats


def list_open_games(status: Status | None, caller: Caller = OPERATOR) -> QuerySet[Game]:
    return games.list_open_games(Game, status, caller)


def list_summaries(status: Status | None, caller: Caller = OPERATOR) -> QuerySet[Game, Any]:
    return list_open_games(status, caller).values("id", "name")


def list_due_bots() -> QuerySet[Game, tuple[int, datetime]]:
    return Game.objects.filter(BOT_IS_DUE).order_by("modified").values_list("id", "modified")


keep_old_names(
    __name__,
    found="get_game",
    among="get_games_by_id",
    inviting="find_game_by_invitation",
    rematch_of="find_rematch",
    watched="get_game_for_spectator",
    seated="get_game_for_seat",
    seat_named="read_seat",
    opens="has_seat_token",
    open_games="list_open_games",
    summaries="list_summaries",
)
