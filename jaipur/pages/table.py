"""The table: its page, the state that the page polls, and what a player does there."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from core.access import caller_of
from core.api.views import if_match, is_unchanged
from core.errors import Refusal
from core.language import say
from core.phrases import Phrase
from core.values import read_choice
from jaipur import rules, seat_tokens
from jaipur.models import Game
from jaipur.pages import cookies, links, scenes, wording
from jaipur.rules import Action, Card
from jaipur.selectors import boards
from jaipur.selectors import games as selectors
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
    return JsonResponse(_state(request, game, seat, token))


@require_safe
@never_cache
def preview(request: HttpRequest, id: int, player: str) -> HttpResponse:
    """What the picked cards would do, or why they cannot."""
    game, seat, _ = cookies.seated(request, id, player)
    return JsonResponse(_button(game, seat, _selection(request)))


@require_POST
def play(request: HttpRequest, id: int, player: str) -> HttpResponse:
    seated = cookies.seated(request, id, player)
    form = rules.write_move(rules.move_of(_selection(request)))
    return _played(request, seated, Action(form["action"]), form)


@require_POST
def resign(request: HttpRequest, id: int, player: str) -> HttpResponse:
    return _played(request, cookies.seated(request, id, player), Action.RESIGN, {})


@require_safe
@never_cache
def hint(request: HttpRequest, id: int, player: str) -> HttpResponse:
    game, seat, _ = cookies.seated(request, id, player)
    selection = rules.selection_of(bots.hint(game=game, seat=seat), game.match.position.market)
    return JsonResponse({"etag": game.etag, "selection": selection._asdict()})


@require_POST
def rematch(request: HttpRequest, id: int, player: str) -> HttpResponse:
    _, seat, token = cookies.seated(request, id, player)
    return cookies.sit(request, lambda: seats.rematch(game_id=id, seat=seat, token=token), HttpResponseClientRedirect)


@require_POST
def delete(request: HttpRequest, id: int) -> HttpResponse:
    tokens = cookies.seats_in(request, cookies.watched(request, id))
    games.delete(caller=caller_of(request), game_id=id, token=next(iter(tokens.values()), ""))
    return HttpResponseClientRedirect(reverse("jaipur:lobby"))


def _selection(request: HttpRequest) -> rules.Selection:
    def cards(name: str) -> rules.Cards:
        return tuple(card for value in request.GET.getlist(name) if (card := read_choice(value, Card)))

    return rules.Selection(cards("market"), cards("own"))


def _button(game: Game, seat: int, selection: rules.Selection) -> dict[str, Any]:
    try:
        offer = wording.offer(boards.preview(game, seat, rules.move_of(selection)))
    except Refusal as refusal:
        return {"label": say(refusal.description), "ready": False}
    ready = game.turn == seat
    return {"label": say(offer if ready else Phrase("On your turn: {move}", move=offer)), "ready": ready}


def _played(request: HttpRequest, seated: Seated, action: Action, body: dict[str, Any]) -> HttpResponse:
    game, seat, token = seated
    game = games.play(game_id=game.pk, seat=seat, token=token, action=action, body=body, expected=if_match(request))
    return JsonResponse(_state(request, game, seat, token))


def _page(request: HttpRequest, game: Game, seat: int | None, token: str) -> HttpResponse:
    shown = _state(request, game, seat, token)
    context = {
        "game": game,
        "seat": seat,
        "parts": shown.pop("parts"),
        "state": shown,
        "button": None if seat is None else _button(game, seat, rules.Selection()),
        "seat_link": token and links.link(request, game.pk, token),
        "may_delete": caller_of(request).may_manage(game.owner_id),
    }
    return render(request, "jaipur/table.html", context)


def _state(request: HttpRequest, game: Game, seat: int | None, token: str) -> dict[str, Any]:
    match, voice, moves = game.match, wording.Voice(game, seat), boards.latest_moves(game)
    this_round = [move for move in moves if move.round == match.round]
    last = next(iter(this_round), None)
    counts = scenes.counts(voice)
    # A round's count stays above the next deal until this player has moved in it.
    counting = game.finished or all(seat not in (None, move.seat) for move in this_round)
    invitation, rematch = seat_tokens.invitation(token), selectors.rematch_of(game)
    context = scenes.mat(boards.seen_from(game, seat), voice, last) | {
        "game": game,
        "seat": seat,
        "status": say(voice.status()),
        "playable": seat is not None and not game.finished,
        "my_turn": seat == game.turn and not game.finished,
        "rounds_won": [match.rounds_won[each] for each in (seat or 0, 1 - (seat or 0))],
        "count": counts[-1] if counts and counting else None,
        "counts": counts,
        "log": scenes.log(moves, voice),
        "invitation": links.link(request, game.pk, invitation) if game.is_invitation(invitation) else "",
        "local": links.is_local(request),
        "alone": seat is not None and game.is_vacant(1 - seat),
        "rematch": rematch,
        "rematch_offered": rematch and seat is not None and rematch.is_vacant(1 - seat),
    }
    news = [context["log"][0]["text"]] if moves else []
    if context["count"] and not game.finished:
        news.append(f"{context['count']['verdict']}.")
    return {
        "etag": game.etag,
        "version": game.version,
        "moves": game.move_count,
        "round": match.round,
        "finished": game.finished,
        "myTurn": context["my_turn"],
        "status": context["status"],
        "news": " ".join([*news, context["status"]]),
        "flights": scenes.flights(last) if last else [],
        "parts": {name: render_to_string(f"jaipur/parts/{name}.html", context) for name in ("scene", "journal")},
    }
