"""The private seats that a browser holds: one cookie each, with the token itself.

Nothing is signed and nothing is in the session, so a seat outlives a logout, a restored backup and a new secret key.
Two tabs never write the same cookie, and servers on other ports of the same host keep theirs apart.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from core.plain.errors import Conflict, Forbidden
from core.plain.phrases import Phrase
from jaipur import seat_tokens
from jaipur.models import Game
from jaipur.selectors import games
from jaipur.services import bots
from jaipur.services.seats import HeldSeat

# Every cookie travels with every request, and proxies refuse headers over 8 kB.
MAX_SEAT_COOKIES = 60
_LIFE_SECONDS = 400 * 24 * 3600  # Browsers keep a cookie for 400 days at most.
_NAME = re.compile(r"jaipur-([0-9]{1,18})-[0-9a-f]{6}")


class _Cookie(NamedTuple):
    name: str
    game_id: int
    token: str


def list_seats(request: HttpRequest) -> list[HeldSeat]:
    return [seat for seat in _get_seats_by_cookie(request).values() if seat]


def get_seat_tokens(request: HttpRequest, game: Game) -> dict[int, str]:
    """Return the token of each seat that this browser holds in one game."""
    return {seat: token for token in _list_tokens(request, game.pk) if (seat := game.find_seat(token)) is not None}


def get_seat(request: HttpRequest, game_id: int, player: str) -> HeldSeat:
    seat = games.read_seat(game_id, player)
    game = games.get_game(game_id)
    game.require_person(seat)
    token = get_seat_tokens(request, game).get(seat, "")
    if game.private and not token:
        raise _build_private_seat_error()
    bots.resume_bot_move(game)
    return HeldSeat(game, seat, token)


def get_game_for_spectator(request: HttpRequest, game_id: int) -> Game:
    game = games.get_game(game_id)
    if game.private and not get_seat_tokens(request, game):
        raise _build_private_seat_error()
    bots.resume_bot_move(game)
    return game


def get_seat_by_token(game_id: int, token: str) -> HeldSeat:
    game = games.get_game(game_id)
    if (seat := game.find_seat(token)) is None:
        raise _build_private_seat_error()
    return HeldSeat(game, seat, token)


def holds_seat(request: HttpRequest, arguments: dict[str, Any]) -> bool:
    return games.has_seat_token(arguments["id"], arguments.get("player"), _list_tokens(request, arguments["id"]))


def take_seat_and_respond(
    request: HttpRequest, take_seat: Callable[[], HeldSeat], respond: Callable[[str], HttpResponse]
) -> HttpResponse:
    """Take a seat if the browser has room for its cookie, and call `respond` with the address of its table."""
    dropped = _choose_cookies_to_drop(request)
    seat = take_seat()
    response = respond(reverse("jaipur:table", args=[seat.game.pk, seat.seat]))
    for name in dropped:
        response.delete_cookie(name, path=reverse("jaipur:lobby"), samesite="Lax")
    set_seat_cookie(response, seat)
    return response


def set_seat_cookie(response: HttpResponse, seat: HeldSeat) -> None:
    if seat.token:
        response.set_cookie(
            f"jaipur-{seat.game.pk}-{seat_tokens.hash_token(seat.token)[:6]}",
            seat.token,
            max_age=_LIFE_SECONDS,
            path=reverse("jaipur:lobby"),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def _build_private_seat_error() -> Forbidden:
    return Forbidden(
        "SEAT_TOKEN_REQUIRED",
        Phrase("This seat is private. Open its link in this browser, or ask the server’s staff for a new one."),
    )


def _parse_cookies(request: HttpRequest) -> list[_Cookie]:
    matches = ((_NAME.fullmatch(name), token) for name, token in request.COOKIES.items())
    return [_Cookie(match[0], int(match[1]), token) for match, token in matches if match]


def _list_tokens(request: HttpRequest, game_id: int) -> list[str]:
    return [cookie.token for cookie in _parse_cookies(request) if cookie.game_id == game_id]


def _get_seats_by_cookie(request: HttpRequest) -> dict[str, HeldSeat | None]:
    cookies = _parse_cookies(request)
    games_by_id = games.get_games_by_id(cookie.game_id for cookie in cookies)

    def find_seat(cookie: _Cookie) -> HeldSeat | None:
        game = games_by_id.get(cookie.game_id)
        seat = game.find_seat(cookie.token) if game else None
        return None if game is None or seat is None else HeldSeat(game, seat, cookie.token)

    return {cookie.name: find_seat(cookie) for cookie in cookies}


def _choose_cookies_to_drop(request: HttpRequest) -> list[str]:
    """Name the cookies that make way for a new one: first those of no seat here, then the oldest finished games."""
    excess = len(_parse_cookies(request)) + 1 - MAX_SEAT_COOKIES
    if excess <= 0:
        return []
    seats = _get_seats_by_cookie(request)
    ended = sorted((each.game.modified, name) for name, each in seats.items() if each and each.game.finished)
    spare = [name for name, each in seats.items() if not each] + [name for _, name in ended]
    if not spare:
        phrase = Phrase(
            "This browser already sits at {limit} games in progress. End one first.", limit=MAX_SEAT_COOKIES
        )
        raise Conflict("TOO_MANY_SEATS", phrase)
    return spare[:excess]
