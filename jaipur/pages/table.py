"""The table: its page, the state that the page follows, and what a player does there."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from club.pages.tables import build_links_context, build_table_etag, read_game_version, sit_and_respond
from club.services.seats import Place
from core.accounts.access import get_caller
from core.http.lanes import thinks
from core.i18n import translate
from core.pages.live import render_if_changed
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import read_choice
from jaipur import rules
from jaipur.models import SLUG, Game
from jaipur.pages import cookies, wording
from jaipur.pages.state import build_table_state
from jaipur.rules import Action, Card
from jaipur.rules.stalling import EXCHANGE_LIMIT
from jaipur.selectors import boards
from jaipur.selectors.games import find_rematch
from jaipur.services import bots, games
from jaipur.services.seats import HeldSeat


@require_safe
@never_cache
def seat_page(request: HttpRequest, id: int, player: str) -> HttpResponse:
    game, seat, token = cookies.get_seat(request, id, player)
    return sit_and_respond(request, SLUG, Place(id, seat, token), lambda: _render_table(request, game, seat, token))


@require_safe
@never_cache
def watch_page(request: HttpRequest, id: int) -> HttpResponse:
    game = cookies.get_game_for_spectator(request, id)
    if held := cookies.find_access(request, game).seats:
        return redirect("jaipur:table", id, min(held))
    return _render_table(request, game, None, "")


@require_safe
@never_cache
def state(request: HttpRequest, id: int, player: str | None = None) -> HttpResponse:
    game, seat, token = (
        (cookies.get_game_for_spectator(request, id), None, "")
        if player is None
        else cookies.get_seat(request, id, player)
    )
    etag = build_table_etag(game, None if seat is None else find_rematch(game))
    return render_if_changed(request, etag, lambda: JsonResponse(build_table_state(request, game, seat, token)))


@require_safe
@never_cache
def preview(request: HttpRequest, id: int, player: str) -> HttpResponse:
    """Say what the picked cards would do, or why they cannot be played."""
    game, seat, _ = cookies.get_seat(request, id, player)
    return JsonResponse(_build_play_button(game, seat, _read_picked_cards(request)))


@require_POST
def play(request: HttpRequest, id: int, player: str) -> HttpResponse:
    """Play the picked cards. `If-Match` refuses a repeat: no answer is stored, since it may hold an invitation."""
    held_seat = cookies.get_seat(request, id, player)
    form = rules.write_move(rules.read_selection(_read_picked_cards(request)))
    return _play_and_respond(request, held_seat, Action(form["action"]), form)


@require_POST
def resign(request: HttpRequest, id: int, player: str) -> HttpResponse:
    return _play_and_respond(request, cookies.get_seat(request, id, player), Action.RESIGN, {})


@require_safe
@never_cache
@thinks
def hint(request: HttpRequest, id: int, player: str) -> HttpResponse:
    game, seat, _ = cookies.get_seat(request, id, player)
    market = boards.build_board(game, seat).market
    selection = rules.select_cards(bots.compute_hint(game=game, seat=seat), market)
    return JsonResponse({"etag": build_table_etag(game, None), "selection": selection._asdict()})


def _read_picked_cards(request: HttpRequest) -> rules.Selection:
    def read_cards(name: str) -> rules.Cards:
        return tuple(card for value in request.GET.getlist(name) if (card := read_choice(value, Card)))

    return rules.Selection(read_cards("market"), read_cards("own"))


def _build_play_button(game: Game, seat: int, selection: rules.Selection) -> dict[str, Any]:
    try:
        offer = wording.describe_offer(boards.preview_move(game, seat, rules.read_selection(selection)))
    except Refusal as refusal:
        return {"label": translate(refusal.description), "ready": False}
    ready = game.turn == seat
    return {"label": translate(offer if ready else Phrase("On your turn: {move}", move=offer)), "ready": ready}


def _play_and_respond(request: HttpRequest, held_seat: HeldSeat, action: Action, body: dict[str, Any]) -> HttpResponse:
    game, seat, token = held_seat
    game = games.play(
        game_id=game.pk,
        seat=seat,
        token=token,
        action=action,
        body=body,
        expected=read_game_version(request),
        caller=get_caller(request),
    )
    return JsonResponse(build_table_state(request, game, seat, token))


def _render_table(request: HttpRequest, game: Game, seat: int | None, token: str) -> HttpResponse:
    table_state = build_table_state(request, game, seat, token)
    context = {
        **build_links_context(request, game, seat, token),
        "parts": table_state.pop("parts"),
        "state": table_state,
        "button": None if seat is None else _build_play_button(game, seat, rules.Selection()),
        "exchange_limit": EXCHANGE_LIMIT,
    }
    return render(request, "jaipur/table.html", context)
