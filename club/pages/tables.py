"""What the table of any game does besides playing: its tag, its links, its rematch and its deletion."""

import json
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from club.games import get_table_game
from club.models.games import TableGame, fetch_game
from club.pages import access, cookies, new_tokens
from club.pages.matches import get_billing
from club.pages.seat_links import build_seat_link
from club.selectors import tables
from club.services import games
from club.services.seats import Place, claim_seat
from core.accounts.access import get_caller
from core.api.views import read_if_match
from core.live.tags import ETag, build_etag
from core.pages.idempotency import run_page_idempotently
from core.plain.errors import Forbidden, NotFound
from core.plain.phrases import Phrase
from core.plain.versions import Versions


def build_routes(model: type[TableGame]) -> list[URLPattern]:
    game, allow_guests = f"{model.slug}/games/<int:id>", cookies.allow_table_guests(model.slug)
    return [
        path(f"{game}/delete/", delete, {"model": model}, name="delete"),
        path(f"{game}/players/<str:player>/rematch/", allow_guests(rematch), {"model": model}, name="rematch"),
    ]


@require_POST
def rematch(request: HttpRequest, model: type[TableGame], id: int, player: str) -> HttpResponse:
    _, seat, token = access.get_seat(request, model, id, player)

    def take_place() -> Place:
        return games.join_rematch(model, game_id=id, seat=seat, token=token, caller=get_caller(request))

    return cookies.take_place_and_respond(request, model.slug, take_place, HttpResponseClientRedirect)


@require_POST
def delete(request: HttpRequest, model: type[TableGame], id: int) -> HttpResponse:
    with suppress(NotFound):  # A deletion that is sent again ends in the lobby too.
        game = access.get_game_for_spectator(request, model, id)
        tokens = access.find_access(request, game).seats
        if _is_guest(request, game, tokens):
            raise Forbidden("NOT_OWNER", Phrase("Only its host or staff may delete this game."))
        games.delete_game(model, caller=get_caller(request), game_id=id, token=next(iter(tokens.values()), ""))
    return HttpResponseClientRedirect(reverse(f"{model.slug}:lobby"))


def host_and_respond(
    request: HttpRequest,
    model: type[TableGame],
    host: Callable[[str], int],
    respond: Callable[[str], HttpResponse] = HttpResponseClientRedirect,
) -> HttpResponse:
    """Start one game for one request, however often it is sent. `host` takes the host's token and returns an id."""
    token = new_tokens.derive_host_token(request, model.slug)

    def take_place() -> Place:
        # Only the game's id is stored, so a request that is sent again gets its cookie from `token`.
        stored = run_page_idempotently(request, lambda: JsonResponse({"id": host(token)}))
        game = fetch_game(model, json.loads(stored.content)["id"])
        if (seat := game.find_seat(token)) is None:
            raise access.build_private_seat_error()
        return Place(game.pk, seat, token)

    return cookies.take_place_and_respond(request, model.slug, take_place, respond)


def sit_and_respond(request: HttpRequest, game: str, place: Place, render: Callable[[], HttpResponse]) -> HttpResponse:
    """Give the seat to the account that comes with its token, and renew the life of its cookie."""
    game_id, seat, token = place
    if seat is not None:
        claim_seat(game=game, game_id=game_id, number=seat, token=token, account_id=get_caller(request).account_id)
    response = render()
    cookies.renew_cookies(request, response, game, place)
    return response


def build_table_etag(game: TableGame, rematch: TableGame | None) -> ETag:
    """Return the game's own tag, with a suffix while the table also shows who has come to it or to its rematch."""
    shown = [each for each in (game, rematch) if each]
    vacancies = [(each.pk, seat) for each in shown for seat in each.seat_numbers if each.is_vacant(seat)]
    if not (rematch or vacancies):
        return game.etag
    suffix = build_etag([each.pk for each in shown], vacancies, topics=[]).strip('"')
    return ETag(f'{game.etag[:-1]}+{suffix}"', [topic for each in shown for topic in each.etag.topics])


def read_game_version(request: HttpRequest) -> Versions:
    """Read `If-Match` without the suffix of a table's tag, so that a friend's arrival refuses no move."""
    if header := request.META.get("HTTP_IF_MATCH"):
        request.META["HTTP_IF_MATCH"] = re.sub(r'\+[0-9a-f]+"', '"', header)
    return read_if_match(request)


def list_invitation_links(request: HttpRequest, game: TableGame, seat: int | None, token: str) -> dict[int, str]:
    """Return the link to each free seat. Where there are several, a guest is given none, and so cannot take them."""
    if seat is None or game.finished or not any(map(game.is_vacant, game.seat_numbers)):
        return {}
    seats = tables.list_seats(game.slug, game.pk)
    if not seats or (len(seats) > 2 and seats[seat].guest):
        return {}
    invitations = tables.list_invitations(seats, token)
    return {number: build_seat_link(request, game.slug, game.pk, each) for number, each in invitations.items()}


def build_ending_context(game: TableGame, seat: int | None, rematch: TableGame | None) -> dict[str, Any]:
    """Return what `club/after_game.html` needs besides `game`, `seat` and `tournament`."""
    if not game.finished:
        return {}
    may_ask = seat is not None and not any(map(game.is_vacant, game.seat_numbers))
    return {
        "replay_url": get_table_game(game.slug).get_replay_page(game.pk),
        "rematch_url": may_ask and reverse(f"{game.slug}:rematch", args=[game.pk, seat]),
        "rematch": rematch,
        "rematch_offered": rematch and seat is not None and rematch.is_vacant((seat - 1) % len(game.seat_numbers)),
    }


def build_links_context(request: HttpRequest, game: TableGame, seat: int | None, token: str) -> dict[str, Any]:
    """Return the context of `club/terms.html` and `club/table_links.html`."""
    may_delete = (
        not game.rated
        and game.may_be_managed_by(get_caller(request))
        and not _is_guest(request, game, [] if seat is None else [seat])
        and not (game.private and seat is None)
    )
    return {
        "game": game,
        "seat": seat,
        "seat_link": token and build_seat_link(request, game.slug, game.pk, token),
        "watch_link": _build_watch_link(request, game, seat),
        "tournament": get_billing(game.slug, game).tournament,
        "delete_url": may_delete and reverse(f"{game.slug}:delete", args=[game.pk]),
    }


def _build_watch_link(request: HttpRequest, game: TableGame, seat: int | None) -> str:
    if not game.private:
        return request.build_absolute_uri(get_table_game(game.slug).get_page(game.pk, None))
    seats = [] if seat is None else tables.list_seats(game.slug, game.pk)
    return build_seat_link(request, game.slug, game.pk, seats[0].table.watch_token) if seats else ""


def _is_guest(request: HttpRequest, game: TableGame, held: Collection[int]) -> bool:
    """Tell whether the caller only watches this private game or was invited to it, which open access cannot know."""
    account_id = get_caller(request).account_id
    if not game.private or request.user.is_staff or (account_id is not None and account_id == game.owner_id):
        return False
    return all(seat.guest for seat in tables.list_seats(game.slug, game.pk) if seat.number in held)
