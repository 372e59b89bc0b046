"""What a browser may open, as Jaipur's games."""

from django.http import HttpRequest

from club.pages import access
from club.pages.access import find_access as find_access
from jaipur.models import Game
from jaipur.services.seats import HeldSeat


def get_seat(request: HttpRequest, game_id: int, player: str) -> HeldSeat:
    return HeldSeat(*access.get_seat(request, Game, game_id, player))


def get_game_for_spectator(request: HttpRequest, game_id: int) -> Game:
    return access.get_game_for_spectator(request, Game, game_id)
