"""What a browser may open, by its account and its cookies."""

from django.http import HttpRequest

from club.pages.cookies import list_tokens
from club.selectors import tables
from core.accounts.access import get_caller
from core.plain.errors import Forbidden
from core.plain.phrases import Phrase
from jaipur.models import SLUG, Game
from jaipur.selectors import games
from jaipur.services import bots
from jaipur.services.seats import HeldSeat


def find_access(request: HttpRequest, game: Game) -> tables.Access:
    seats = tables.list_seats(SLUG, game.pk) if game.private else []
    return tables.find_access(seats, get_caller(request).account_id, list_tokens(request, SLUG, game.pk))


def get_seat(request: HttpRequest, game_id: int, player: str) -> HeldSeat:
    seat = games.read_seat(game_id, player)
    game = games.get_game_for_caller(game_id, get_caller(request))
    game.require_person(seat)
    token = next((each for each in list_tokens(request, SLUG, game_id) if game.find_seat(each) == seat), "")
    if game.private and not token and seat not in find_access(request, game).seats:
        raise build_private_seat_error()
    bots.resume_bot_move(game)
    return HeldSeat(game, seat, token)


def get_game_for_spectator(request: HttpRequest, game_id: int) -> Game:
    game = games.get_game_for_caller(game_id, get_caller(request))
    if game.private and not (game.is_on_show_to(get_caller(request)) or find_access(request, game).may_watch):
        raise build_private_seat_error()
    bots.resume_bot_move(game)
    return game


def build_private_seat_error() -> Forbidden:
    return Forbidden(
        "SEAT_TOKEN_REQUIRED",
        Phrase("This seat is private. Open its link in this browser, or ask the server’s staff for a new one."),
    )
