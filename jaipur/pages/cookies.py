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
from jaipur.services.seats import Seated

# Every cookie travels with every request, and proxies refuse headers over 8 kB.
SEATS_REMEMBERED = 60
_LIFE_SECONDS = 400 * 24 * 3600  # the most that browsers allow
_NAME = re.compile(r"jaipur-([0-9]{1,18})-[0-9a-f]{6}")


class _Cookie(NamedTuple):
    name: str
    game_id: int
    token: str


def own_seats(request: HttpRequest) -> list[Seated]:
    return [seated for seated in _read_all(request).values() if seated]


def seats_in(request: HttpRequest, game: Game) -> dict[int, str]:
    """The token of each seat that this browser holds in one game."""
    return {seat: token for token in _tokens(request, game.pk) if (seat := game.seat_of(token)) is not None}


def seated(request: HttpRequest, game_id: int, player: str) -> Seated:
    seat = games.seat_named(game_id, player)
    game = games.found(game_id)
    game.require_person(seat)
    token = seats_in(request, game).get(seat, "")
    if game.private and not token:
        raise _closed()
    bots.resume(game)
    return Seated(game, seat, token)


def watched(request: HttpRequest, game_id: int) -> Game:
    game = games.found(game_id)
    if game.private and not seats_in(request, game):
        raise _closed()
    bots.resume(game)
    return game


def holds_seat(request: HttpRequest, arguments: dict[str, Any]) -> bool:
    return games.opens(arguments["id"], arguments.get("player"), _tokens(request, arguments["id"]))


def sit(request: HttpRequest, take_seat: Callable[[], Seated], answer: Callable[[str], HttpResponse]) -> HttpResponse:
    """Take a seat if there is room to remember it, and answer with the address of its table."""
    dropped = _surplus(request)
    taken = take_seat()
    response = answer(reverse("jaipur:table", args=[taken.game.pk, taken.seat]))
    for name in dropped:
        response.delete_cookie(name, path=reverse("jaipur:lobby"), samesite="Lax")
    remember(response, taken)
    return response


def remember(response: HttpResponse, seated: Seated) -> None:
    if seated.token:
        response.set_cookie(
            f"jaipur-{seated.game.pk}-{seat_tokens.digest(seated.token)[:6]}",
            seated.token,
            max_age=_LIFE_SECONDS,
            path=reverse("jaipur:lobby"),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def _closed() -> Forbidden:
    return Forbidden(
        "SEAT_TOKEN_REQUIRED",
        Phrase("This seat is private. Open its link in this browser, or ask the server’s staff for a new one."),
    )


def _cookies(request: HttpRequest) -> list[_Cookie]:
    named = ((_NAME.fullmatch(name), token) for name, token in request.COOKIES.items())
    return [_Cookie(match[0], int(match[1]), token) for match, token in named if match]


def _tokens(request: HttpRequest, game_id: int) -> list[str]:
    return [cookie.token for cookie in _cookies(request) if cookie.game_id == game_id]


def _read_all(request: HttpRequest) -> dict[str, Seated | None]:
    cookies = _cookies(request)
    found = games.among(cookie.game_id for cookie in cookies)

    def opened(cookie: _Cookie) -> Seated | None:
        game = found.get(cookie.game_id)
        seat = game.seat_of(cookie.token) if game else None
        return None if game is None or seat is None else Seated(game, seat, cookie.token)

    return {cookie.name: opened(cookie) for cookie in cookies}


def _surplus(request: HttpRequest) -> list[str]:
    """The cookies that make way for a new one: those that open nothing here, then the games that ended first."""
    excess = len(_cookies(request)) + 1 - SEATS_REMEMBERED
    if excess <= 0:
        return []
    held = _read_all(request)
    ended = sorted((each.game.modified, name) for name, each in held.items() if each and each.game.finished)
    spare = [name for name, each in held.items() if not each] + [name for _, name in ended]
    if not spare:
        phrase = Phrase(
            "This browser already sits at {limit} games in progress. End one first.", limit=SEATS_REMEMBERED
        )
        raise Conflict("TOO_MANY_SEATS", phrase)
    return spare[:excess]
