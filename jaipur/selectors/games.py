"""Finding games, for a caller who has the right to them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from core.deprecation import keep_old_names
from core.plain.errors import NotFound, Refusal
from core.plain.phrases import Phrase
from core.plain.values import quote_value
from jaipur.models import BOT_IS_DUE, Game, Status

_SEATS = {"0": 0, "1": 1}


def get_game(game_id: int) -> Game:
    return Game.objects.get_by_id(game_id)


def get_games_by_id(ids: Iterable[int]) -> dict[int, Game]:
    return Game.objects.in_bulk(set(ids))


def find_game_by_invitation(game_id: int, token: str) -> Game | None:
    """Return the game, if this token is its invitation and nobody has accepted it yet."""
    return next((game for game in Game.objects.filter(pk=game_id) if game.is_invitation(token)), None)


def find_rematch(game: Game) -> Game | None:
    return Game.objects.filter(previous=game).first() if game.finished else None


def get_game_for_spectator(game_id: int, token: str) -> Game:
    game = get_game(game_id)
    game.require_either_seat(token)
    return game


def get_game_for_seat(game_id: int, seat: int, token: str) -> Game:
    game = get_game(game_id)
    game.require_seat(seat, token)
    return game


def read_seat(game_id: int, player: str, *, moving: bool = False) -> int:
    """Return the seat that a path names. In a game that exists, any other is 404 on a read and 400 on a move."""
    if player in _SEATS:
        return _SEATS[player]
    get_game(game_id)
    phrase = Phrase("There is no player “{player}”: the players are 0 and 1.", player=quote_value(player))
    raise Refusal("INVALID_PLAYER", phrase) if moving else NotFound("PLAYER_NOT_FOUND", phrase)


def has_seat_token(game_id: int, player: str | None, tokens: list[str]) -> bool:
    """Return whether one of these tokens belongs to the private seat named, or to either seat if none is."""
    game = Game.objects.filter(pk=game_id).only("token_hash_0", "token_hash_1").first() if tokens else None
    seats = {game.find_seat(token) for token in tokens} - {None} if game else set()
    return bool(seats) if player is None else _SEATS.get(player) in seats


def list_open_games(status: Status | None) -> QuerySet[Game]:
    games = Game.objects.filter(private=False).order_by("id")
    return games.filter(status=status) if status else games


def list_summaries(status: Status | None) -> QuerySet[Game, Any]:
    return list_open_games(status).values("id", "name")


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
