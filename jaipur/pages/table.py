"""The table: its page, the state that the page polls, and what a player does there."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from core.accounts.access import get_caller
from core.api.views import is_unchanged, read_if_match
from core.i18n import translate
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import read_choice
from jaipur import rules
from jaipur.models import Game
from jaipur.pages import cookies, links, wording
from jaipur.pages.state import table_state
from jaipur.rules import Action, Card
from jaipur.selectors import boards
from jaipur.services import bots, games, seats
from jaipur.services.seats import Seated


@require_safe
@never_cache
def seat_page(request: HttpRequest, id: int, player: str) -> HttpResponse:
    seated = cookies.seated(request, id, player)
    response = _page(request, *seated)
    cookies.remember(response, seated)  # each visit renews the cookie's life
    return response


@require_safe
@never_cache
def watch_page(request: HttpRequest, id: int) -> HttpResponse:
    game = cookies.watched(request, id)
    if game.private:
        return redirect("jaipur:table", id, min(cookies.seats_in(request, game)))
    return _page(request, game, None, "")


@require_safe
@never_cache
def state(request: HttpRequest, id: int, player: str | None = None) -> HttpResponse:
    game, seat, token = (
        (cookies.watched(request, id), None, "") if player is None else cookies.seated(request, id, player)
    )
    if is_unchanged(request, game.etag):
        return HttpResponseNotModified()
    return JsonResponse(table_state(request, game, seat, token))


@require_safe
@never_cache
def preview(request: HttpRequest, id: int, player: str) -> HttpResponse:
    """What the picked cards would do, or why they cannot."""
    game, seat, _ = cookies.seated(request, id, player)
    return JsonResponse(_button(game, seat, _selection(request)))


@require_POST
def play(request: HttpRequest, id: int, player: str) -> HttpResponse:
    seated = cookies.seated(request, id, player)
    form = rules.write_move(rules.read_selection(_selection(request)))
    return _played(request, seated, Action(form["action"]), form)


@require_POST
def resign(request: HttpRequest, id: int, player: str) -> HttpResponse:
    return _played(request, cookies.seated(request, id, player), Action.RESIGN, {})


@require_safe
@never_cache
def hint(request: HttpRequest, id: int, player: str) -> HttpResponse:
    game, seat, _ = cookies.seated(request, id, player)
    selection = rules.select_cards(bots.hint(game=game, seat=seat), game.match.position.market)
    return JsonResponse({"etag": game.etag, "selection": selection._asdict()})


@require_POST
def rematch(request: HttpRequest, id: int, player: str) -> HttpResponse:
    _, seat, token = cookies.seated(request, id, player)
    return cookies.sit(request, lambda: seats.rematch(game_id=id, seat=seat, token=token), HttpResponseClientRedirect)


@require_POST
def delete(request: HttpRequest, id: int) -> HttpResponse:
    tokens = cookies.seats_in(request, cookies.watched(request, id))
    games.delete(caller=get_caller(request), game_id=id, token=next(iter(tokens.values()), ""))
    return HttpResponseClientRedirect(reverse("jaipur:lobby"))


def _selection(request: HttpRequest) -> rules.Selection:
    def cards(name: str) -> rules.Cards:
        return tuple(card for value in request.GET.getlist(name) if (card := read_choice(value, Card)))

    return rules.Selection(cards("market"), cards("own"))


def _button(game: Game, seat: int, selection: rules.Selection) -> dict[str, Any]:
    try:
        offer = wording.offer(boards.preview(game, seat, rules.read_selection(selection)))
    except Refusal as refusal:
        return {"label": translate(refusal.description), "ready": False}
    ready = game.turn == seat
    return {"label": translate(offer if ready else Phrase("On your turn: {move}", move=offer)), "ready": ready}


def _played(request: HttpRequest, seated: Seated, action: Action, body: dict[str, Any]) -> HttpResponse:
    game, seat, token = seated
    game = games.play(
        game_id=game.pk, seat=seat, token=token, action=action, body=body, expected=read_if_match(request)
    )
    return JsonResponse(table_state(request, game, seat, token))


def _page(request: HttpRequest, game: Game, seat: int | None, token: str) -> HttpResponse:
    shown = table_state(request, game, seat, token)
    context = {
        "game": game,
        "seat": seat,
        "parts": shown.pop("parts"),
        "state": shown,
        "button": None if seat is None else _button(game, seat, rules.Selection()),
        "seat_link": token and links.link(request, game.pk, token),
        "may_delete": get_caller(request).may_manage(game.owner_id),
    }
    return render(request, "jaipur/table.html", context)
