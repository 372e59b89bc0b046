"""The private seats that a browser holds: one cookie each, with the token itself, sent only to that game's pages.

Nothing is signed and nothing is in the session, so a seat outlives a session, a restored backup and a new secret key.
Two tabs never write the same cookie, and servers on other ports of the same host keep theirs apart.

For the home page, one more cookie has a mark for each token. A mark shows a game's name and turn, and opens nothing.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial, update_wrapper
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from club.games import get_table_game
from club.models import seat_tokens
from club.selectors import tables
from club.services.seats import Place
from core.accounts.guests import allow_guests
from core.plain.errors import Conflict
from core.plain.phrases import Phrase

# Every cookie travels with every request, and proxies refuse headers over 8 kB.
MAX_SEAT_COOKIES = 60
MARK_LENGTH = 16
_LIFE_SECONDS = 400 * 24 * 3600  # Browsers keep a cookie for 400 days at most.
_MARK = re.compile(rf"([0-9]{{1,18}})\.([0-9a-f]{{{MARK_LENGTH}}})")


class _Cookie(NamedTuple):
    name: str
    game_id: int
    token: str

    @property
    def mark(self) -> tuple[int, str]:
        return self.game_id, seat_tokens.hash_token(self.token)[:MARK_LENGTH]


def list_tokens(request: HttpRequest, game: str, game_id: int | None = None) -> list[str]:
    return [cookie.token for cookie in _parse_cookies(request, game) if game_id in (None, cookie.game_id)]


def list_marks(request: HttpRequest, game: str) -> set[tuple[int, str]]:
    """Return a game's id and the start of a token's hash, for each token that this browser holds."""
    if cookies := _parse_cookies(request, game):
        return {cookie.mark for cookie in cookies}
    marks = _MARK.findall(request.COOKIES.get(f"seats-{game}", ""))[: 2 * MAX_SEAT_COOKIES]
    return {(int(game_id), mark) for game_id, mark in marks}


def allow_table_guests(game: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Open a page, whose route has `id` and perhaps `player`, to a browser that holds that seat or may watch."""

    def holds_token(request: HttpRequest, arguments: dict[str, Any]) -> bool:
        game_id = arguments["id"]
        return tables.opens_table(game, game_id, arguments.get("player"), list_tokens(request, game, game_id))

    # Several games may share a view, so each marks its own copy.
    return lambda view: allow_guests(holds_token)(update_wrapper(partial(view), view))


def take_place_and_respond(
    request: HttpRequest, game: str, take_place: Callable[[], Place], respond: Callable[[str], HttpResponse]
) -> HttpResponse:
    """Take a place if the browser has room for its cookie, and call `respond` with the address of its table."""
    dropped = _choose_cookies_to_drop(request, game)
    place = take_place()
    response = respond(get_table_game(game).get_page(place.game_id, place.seat))
    for name in dropped:
        response.delete_cookie(name, path=f"/{game}/", samesite="Lax")
    renew_cookies(request, response, game, place, dropped)
    return response


def renew_cookies(
    request: HttpRequest, response: HttpResponse, game: str, place: Place | None = None, dropped: Iterable[str] = ()
) -> None:
    """Set the cookie of this place, and the marks of all that the browser holds."""
    cookies = [cookie for cookie in _parse_cookies(request, game) if cookie.name not in dropped]
    if place and place.token:
        name = _name_cookie(game, place.game_id, seat_tokens.hash_token(place.token))
        cookies.append(_Cookie(name, place.game_id, place.token))
        _set_cookie(response, name, place.token, f"/{game}/")
    if cookies:
        _set_marks(response, game, {cookie.mark for cookie in cookies})


def drop_account_cookies(request: HttpRequest, response: HttpResponse, game: str, account_id: int) -> None:
    """A classroom's computer has a next user. The account opens its seats again at its next login."""
    marks = list_marks(request, game)
    seats = tables.list_candidate_seats(game, None, (game_id for game_id, _ in marks)).filter(account_id=account_id)
    dropped = marks & {(seat.table.game_id, seat.token_hash[:MARK_LENGTH]) for seat in seats}
    for game_id, mark in dropped:
        response.delete_cookie(_name_cookie(game, game_id, mark), path=f"/{game}/", samesite="Lax")
    if dropped:
        _set_marks(response, game, marks - dropped)


def _name_cookie(game: str, game_id: int, token_hash: str) -> str:
    return f"{game}-{game_id}-{token_hash[:6]}"


def _set_marks(response: HttpResponse, game: str, marks: set[tuple[int, str]]) -> None:
    _set_cookie(response, f"seats-{game}", "_".join(f"{game_id}.{mark}" for game_id, mark in sorted(marks)), "/")


def _set_cookie(response: HttpResponse, name: str, value: str, path: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=_LIFE_SECONDS, path=path, secure=secure, httponly=True, samesite="Lax")


def _parse_cookies(request: HttpRequest, game: str) -> list[_Cookie]:
    pattern = re.compile(rf"{game}-([0-9]{{1,18}})-[0-9a-f]{{6}}")
    matches = ((pattern.fullmatch(name), token) for name, token in request.COOKIES.items())
    return [_Cookie(match[0], int(match[1]), token) for match, token in matches if match]


def _choose_cookies_to_drop(request: HttpRequest, game: str) -> list[str]:
    """Name the cookies that make way for a new one: first those of no seat here, then the oldest finished games."""
    cookies = _parse_cookies(request, game)
    excess = len(cookies) + 1 - MAX_SEAT_COOKIES
    if excess <= 0:
        return []
    seats = tables.list_candidate_seats(game, None, (cookie.game_id for cookie in cookies))
    by_hash = {seat.token_hash: seat.table for seat in seats}
    held = {cookie.name: by_hash.get(seat_tokens.hash_token(cookie.token)) for cookie in cookies}
    ended = sorted((table.modified, name) for name, table in held.items() if table and table.finished)
    spare = [name for name, table in held.items() if not table] + [name for _, name in ended]
    if not spare:
        phrase = Phrase(
            "This browser already sits at {limit} games in progress. End one first.", limit=MAX_SEAT_COOKIES
        )
        raise Conflict("TOO_MANY_SEATS", phrase)
    return spare[:excess]
