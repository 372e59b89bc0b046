"""Finding games, for a caller who has the right to them."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from core.plain.errors import NotFound, Refusal
from core.plain.phrases import Phrase
from core.plain.values import quote_value
from jaipur.models import Game, Status

_SEATS = {"0": 0, "1": 1}


def found(game_id: int) -> Game:
    return Game.objects.numbered(game_id)


def among(ids: Iterable[int]) -> dict[int, Game]:
    return Game.objects.in_bulk(set(ids))


def inviting(game_id: int, token: str) -> Game | None:
    """The game, if this token is its invitation and nobody has accepted it yet."""
    return next((game for game in Game.objects.filter(pk=game_id) if game.is_invitation(token)), None)


def rematch_of(game: Game) -> Game | None:
    return Game.objects.filter(previous=game).first() if game.finished else None


def watched(game_id: int, token: str) -> Game:
    game = found(game_id)
    game.require_either_seat(token)
    return game


def seated(game_id: int, seat: int, token: str) -> Game:
    game = found(game_id)
    game.require_seat(seat, token)
    return game


def seat_named(game_id: int, player: str, *, moving: bool = False) -> int:
    """The seat in a path. Any other player is 404 on a read and 400 on a move, once the game is known to exist."""
    if player in _SEATS:
        return _SEATS[player]
    found(game_id)
    phrase = Phrase("There is no player “{player}”: the players are 0 and 1.", player=quote_value(player))
    raise Refusal("INVALID_PLAYER", phrase) if moving else NotFound("PLAYER_NOT_FOUND", phrase)


def opens(game_id: int, player: str | None, tokens: list[str]) -> bool:
    """Whether one of these tokens is that of the private seat named, or of either seat if none is."""
    game = Game.objects.filter(pk=game_id).only("token_hash_0", "token_hash_1").first() if tokens else None
    seats = {game.seat_of(token) for token in tokens} - {None} if game else set()
    return bool(seats) if player is None else _SEATS.get(player) in seats


def open_games(status: Status | None) -> QuerySet[Game]:
    games = Game.objects.filter(private=False).order_by("id")
    return games.filter(status=status) if status else games


def summaries(status: Status | None) -> QuerySet[Game, Any]:
    return open_games(status).values("id", "name")
