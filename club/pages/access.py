"""What a browser may open of a game with seats, by its account and its cookies."""

from django.http import HttpRequest

from club.models.games import AnyGame, TableGame, fetch_game
from club.pages.cookies import list_tokens
from club.selectors import games, tables
from club.services.bots import resume_bot_move
from core.accounts.access import get_caller
from core.plain.errors import Forbidden
from core.plain.phrases import Phrase


def find_access(request: HttpRequest, game: TableGame) -> tables.Access:
    seats = tables.list_seats(game.slug, game.pk) if game.private else []
    return tables.find_access(seats, get_caller(request).account_id, list_tokens(request, game.slug, game.pk))


def get_seat(request: HttpRequest, model: type[AnyGame], game_id: int, player: str) -> tuple[AnyGame, int, str]:
    """Return the game, the seat and its token, which is empty in an open game or if only the account opens it."""
    game = fetch_game(model, game_id)
    seat = games.read_seat(game, player)
    games.require_team(game, get_caller(request))
    game.require_person(seat)
    token = next((each for each in list_tokens(request, game.slug, game_id) if game.is_seat_token(seat, each)), "")
    if game.private and not token and seat not in find_access(request, game).seats:
        raise build_private_seat_error()
    resume_bot_move(game)
    return game, seat, token


def get_game_for_spectator(request: HttpRequest, model: type[AnyGame], game_id: int) -> AnyGame:
    game, caller = fetch_game(model, game_id), get_caller(request)
    games.require_team(game, caller)
    if game.private and not (game.is_on_show_to(caller) or find_access(request, game).may_watch):
        raise build_private_seat_error()
    resume_bot_move(game)
    return game


def build_private_seat_error() -> Forbidden:
    return Forbidden(
        "SEAT_TOKEN_REQUIRED",
        Phrase("This seat is private. Open its link in this browser, or ask the server’s staff for a new one."),
    )
