"""Who may read a game with seats, and who may sit at it."""

from typing import Any

from django.db.models import QuerySet

from club.models.games import AnyGame, Status, TableGame, fetch_game
from club.selectors import tables
from club.selectors.sharing import filter_open_to
from core.accounts.callers import Caller
from core.plain.errors import Conflict, Forbidden, NotFound, Refusal
from core.plain.phrases import Phrase
from core.plain.values import quote_value


def require_team(game: TableGame, caller: Caller) -> None:
    """A key opens its team's games alone. For anyone else, the seats decide who gets into a private game."""
    if caller.team_id is not None and caller.team_id != game.team_id:
        raise Forbidden("NOT_OWNER", Phrase("This game is not your team’s."))
    if not game.private:
        game.require_access(caller)


def require_spectator(game: TableGame, token: str, caller: Caller) -> None:
    require_team(game, caller)
    is_hidden = game.private and not game.is_on_show_to(caller) and game.find_seat(token) is None
    if is_hidden and not _find_access(game, token, caller).may_watch:
        game.require_either_seat(token)


def require_seat(game: TableGame, seat: int, token: str, caller: Caller) -> None:
    require_team(game, caller)
    needs_account = game.private and not game.is_seat_token(seat, token)
    if not (needs_account and tables.holds_seat(game.slug, game.pk, seat, caller.account_id)):
        game.require_seat(seat, token)


def require_either_seat(game: TableGame, token: str, caller: Caller) -> None:
    require_team(game, caller)
    if game.private and not _find_access(game, "", caller).seats:
        game.require_either_seat(token)


def _find_access(game: TableGame, token: str, caller: Caller) -> tables.Access:
    seats = tables.list_seats(game.slug, game.pk) if token or caller.account_id is not None else []
    return tables.find_access(seats, caller.account_id, [token])


def require_replay(game: TableGame) -> None:
    if not game.finished:
        raise Conflict("GAME_NOT_OVER", Phrase("The replay opens once the game is over."))


def read_seat(game: TableGame, player: str, *, moving: bool = False) -> int:
    """Return the seat that a path names. Any other is 404 on a read and 400 on a move."""
    if player in map(str, game.seat_numbers):
        return int(player)
    phrase = Phrase(
        "There is no player “{player}”: the players are numbered from 0 to {last}.",
        player=quote_value(player),
        last=game.seat_numbers[-1],
    )
    raise Refusal("INVALID_PLAYER", phrase) if moving else NotFound("PLAYER_NOT_FOUND", phrase)


def read_seat_by_id(model: type[TableGame], game_id: int, player: str, *, moving: bool = False) -> int:
    """Act as `read_seat`, without a query for the two seats that every game has."""
    return int(player) if player in ("0", "1") else read_seat(fetch_game(model, game_id), player, moving=moving)


def list_open_games(model: type[AnyGame], status: Status | None, caller: Caller) -> QuerySet[AnyGame]:
    games = filter_open_to(model._default_manager.filter(private=False), caller).order_by("id")
    return games.filter(status=status) if status else games


def list_rematches(game: AnyGame) -> QuerySet[AnyGame]:
    """A game has one at most."""
    games: QuerySet[Any] = type(game)._default_manager.all()  # mypy cannot follow an abstract model's link to "self".
    return games.filter(previous=game)


def find_rematch(game: AnyGame) -> AnyGame | None:
    """Return a game's rematch, unless that one ended before all its players had come."""
    rematch = list_rematches(game).first() if game.finished else None
    return None if rematch and rematch.finished and any(map(rematch.is_vacant, rematch.seat_numbers)) else rematch
