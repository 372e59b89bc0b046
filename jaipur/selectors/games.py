"""Finding games, for a caller who has the right to them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from club.selectors import tables
from club.selectors.sharing import filter_open_to
from core.accounts.callers import OPERATOR, Caller
from core.deprecation import keep_old_names
from core.plain.errors import Forbidden, NotFound, Refusal
from core.plain.phrases import Phrase
from core.plain.values import quote_value
from jaipur import rules
from jaipur.models import BOT_IS_DUE, SLUG, Game, Status

_SEATS = {"0": 0, "1": 1}


def get_game(game_id: int) -> Game:
    return Game.objects.get_by_id(game_id)


def get_games_by_id(ids: Iterable[int]) -> dict[int, Game]:
    return Game.objects.in_bulk(set(ids))


def find_game_by_invitation(game_id: int, token: str) -> Game | None:
    """Return the game, if this token is its invitation and nobody has accepted it yet."""
    return next((game for game in Game.objects.filter(pk=game_id) if game.is_invitation(token)), None)


def find_rematch(game: Game) -> Game | None:
    """Return a game's rematch, unless that one ended before both players had come."""
    rematch = Game.objects.filter(previous=game).first() if game.finished else None
    return None if rematch and rematch.finished and any(map(rematch.is_vacant, rules.SEATS)) else rematch


def get_game_for_caller(game_id: int, caller: Caller) -> Game:
    game = get_game(game_id)
    require_team(game, caller)
    return game


def get_game_for_spectator(game_id: int, token: str, caller: Caller = OPERATOR) -> Game:
    game = get_game_for_caller(game_id, caller)
    if game.is_on_show_to(caller):
        return game
    if game.private and game.find_seat(token) is None and not _find_access(game, token, caller).may_watch:
        game.require_either_seat(token)
    return game


def get_game_for_seat(game_id: int, seat: int, token: str, caller: Caller = OPERATOR) -> Game:
    game = get_game(game_id)
    require_seat(game, seat, token, caller)
    return game


def require_team(game: Game, caller: Caller) -> None:
    """A key opens its team's games alone. For anyone else, the seats decide who gets into a private game."""
    if caller.team_id is not None and caller.team_id != game.team_id:
        raise Forbidden("NOT_OWNER", Phrase("This game is not your team’s."))
    if not game.private:
        game.require_access(caller)


def require_seat(game: Game, seat: int, token: str, caller: Caller) -> None:
    require_team(game, caller)
    needs_account = game.private and game.find_seat(token) != seat
    if not (needs_account and tables.holds_seat(SLUG, game.pk, seat, caller.account_id)):
        game.require_seat(seat, token)


def require_either_seat(game: Game, token: str, caller: Caller) -> None:
    require_team(game, caller)
    if game.private and not _find_access(game, "", caller).seats:
        game.require_either_seat(token)


def _find_access(game: Game, token: str, caller: Caller) -> tables.Access:
    seats = tables.list_seats(SLUG, game.pk) if token or caller.account_id is not None else []
    return tables.find_access(seats, caller.account_id, [token])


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


def list_open_games(status: Status | None, caller: Caller = OPERATOR) -> QuerySet[Game]:
    games = filter_open_to(Game.objects.filter(private=False), caller).order_by("id")
    return games.filter(status=status) if status else games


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
