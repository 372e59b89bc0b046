"""The lobby, and the ways to a seat: starting a game and following a link."""

import json
import secrets
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from club.games import Terms, get_table_game
from club.pages import new_tokens
from club.pages.cookies import renew_cookies, take_place_and_respond
from club.pages.my_tables import MySeats, describe_offer, list_my_seats
from club.rules.clocks import MOST_MOVE_SECONDS
from club.services.seats import Place
from core.accounts.access import get_caller
from core.api.serializers import ChoiceField, FlagField, NameField, WholeField
from core.i18n import translate
from core.live.tags import build_etag
from core.pages.idempotency import run_page_idempotently
from core.pages.live import render_if_changed
from core.pages.serializers import FormSerializer
from core.plain.values import NAME_LENGTH, read_choice
from jaipur import rules
from jaipur.bots import Level
from jaipur.models import OPEN_GAMES, SLUG, Game, Status
from jaipur.pages import cookies
from jaipur.pages.wording import Narrator
from jaipur.selectors import games
from jaipur.services import bots, seats

PAGE_LENGTH = 12
# A game that is given no name takes that of a market of the real city.
_BAZAARS = ("Bapu", "Chandpole", "Gangauri", "Johari", "Kishanpole", "Nehru", "Ramganj", "Tripolia")


class _NewGameSerializer(FormSerializer):
    name = NameField(default=lambda: f"{secrets.choice(_BAZAARS)} Bazaar", label=_("Name of the game"))
    opponent = ChoiceField(Level, default=None, label=_("Who is across the table?"))
    rounds = ChoiceField(map(str, rules.ROUNDS), default="1", label=_("How many rounds?"))
    move_seconds = WholeField(1, MOST_MOVE_SECONDS, default=None, label=_("Time for each move"))
    no_hints = FlagField(default=False, label=_("Play without hints"))


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    mine = _list_my_seats(request)
    own_seats = _list_held_seats(mine)
    for held_seat in own_seats:
        bots.resume_bot_move(held_seat.game)
    status = read_choice(request.GET.get("status"), Status) or Status.PLAYING
    games_page = Paginator(games.list_open_games(status, get_caller(request)).reverse(), PAGE_LENGTH).get_page(
        request.GET.get("page")
    )
    etag = build_etag(
        [(each.game.etag, each.seat, each.game.is_vacant(1 - each.seat)) for each in own_seats],
        [seat.pk for seat in mine.offered],
        [game.etag for game in games_page],
        games_page.paginator.num_pages,
        topics=[OPEN_GAMES, *mine.topics],
    )

    def render_lobby() -> HttpResponse:
        context = {
            "etag": etag,
            **_build_own_context(mine),
            "page": games_page,
            "open_games": [_build_row(game, None) for game in games_page],
            "finished": status == Status.FINISHED,
            "name_length": NAME_LENGTH,
        }
        response = render(request, "jaipur/lobby.html", context)
        renew_cookies(request, response, SLUG)
        return response

    return render_if_changed(request, etag, render_lobby)


@require_safe
@never_cache
def own_games(request: HttpRequest) -> HttpResponse:
    """Give the list of own tables alone. The lobby does not ask for it, but a released route stays."""
    return render(request, "jaipur/parts/own_games.html", _build_own_context(_list_my_seats(request)))


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    options = _NewGameSerializer.read(request.POST)
    options["rounds"] = int(options["rounds"])
    options["terms"] = Terms(options.pop("move_seconds"), hints=not options.pop("no_hints"))
    token = new_tokens.derive_host_token(request, SLUG)

    def deal() -> HttpResponse:
        return JsonResponse({"id": seats.host_game(caller=get_caller(request), new_token=token, **options).game.pk})

    def take_place() -> Place:
        # Only the game's id is stored, so a request that is sent again gets its cookie from `token`.
        game = games.get_game(json.loads(run_page_idempotently(request, deal).content)["id"])
        if (seat := game.find_seat(token)) is None:
            raise cookies.build_private_seat_error()
        return Place(game.pk, seat, token)

    return take_place_and_respond(request, SLUG, take_place, HttpResponseClientRedirect)


def _list_my_seats(request: HttpRequest) -> MySeats:
    return list_my_seats(request, SLUG, "table__jaipur_game")


def _list_held_seats(mine: MySeats) -> list[seats.HeldSeat]:
    return [seats.HeldSeat(seat.table.jaipur_game, seat.number, "") for seat in mine.held]


def _build_own_context(mine: MySeats) -> dict[str, Any]:
    rows = [_build_row(held_seat.game, held_seat.seat) for held_seat in _list_held_seats(mine)]
    rows.sort(key=lambda row: (row["my_turn"], not row["game"].finished, row["game"].modified), reverse=True)
    offers = [describe_offer(get_table_game(SLUG), seat) for seat in mine.offered]
    return {"own_games": rows, "offers": offers, "waiting": len(offers) + sum(row["my_turn"] for row in rows)}


def _build_row(game: Game, seat: int | None) -> dict[str, Any]:
    narrator = Narrator(game, seat)
    return {
        "game": game,
        "seat": seat,
        "bot": "" if game.bot_seat is None else translate(narrator.name_player(game.bot_seat)),
        "status": translate(narrator.describe_status()),
        "my_turn": game.turn == seat and not game.finished,
        "free_seats": [] if game.finished else [each for each in rules.SEATS if each != game.bot_seat],
    }
