"""The board: its page, the state that the page follows, and the moves that it sends."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from club.pages import access
from club.pages.tables import build_links_context, read_game_version, sit_and_respond
from club.services.seats import Place
from core.accounts.access import get_caller
from core.api.parsers import read_json_object
from core.pages.live import render_if_changed
from core.plain.values import read_whole
from skirmish.models import SLUG, Game
from skirmish.pages.scenery import build_board_context
from skirmish.pages.state import MOST_STEPS, Visit, build_field, build_move, build_state
from skirmish.selectors import moves
from skirmish.services import turns


@require_safe
@never_cache
def seat_page(request: HttpRequest, id: int, player: str) -> HttpResponse:
    visit = _find_visit(request, id, player)
    return sit_and_respond(request, SLUG, Place(id, visit.seat, visit.token), lambda: _render_table(request, visit))


@require_safe
@never_cache
def watch_page(request: HttpRequest, id: int) -> HttpResponse:
    visit = _find_visit(request, id, None)
    if held := access.find_access(request, visit.game).seats:
        return redirect("skirmish:table", id, min(held))
    return _render_table(request, visit)


@require_safe
@never_cache
def state(request: HttpRequest, id: int, player: str | None = None) -> HttpResponse:
    visit = _find_visit(request, id, player)
    return render_if_changed(request, visit.build_etag(), lambda: _respond_with_state(request, visit))


@require_POST
def play(request: HttpRequest, id: int, player: str) -> HttpResponse:
    """Play a move. `If-Match` refuses a repeat: no answer is stored, since it may hold an invitation."""
    received, visit = timezone.now(), _find_visit(request, id, player)
    game = turns.play(
        game_id=id,
        seat=int(player),
        token=visit.token,
        body=read_json_object(request),
        expected=read_game_version(request),
        caller=get_caller(request),
        received=received,
    )
    return _respond_with_state(request, visit._replace(game=game))


def _find_visit(request: HttpRequest, game_id: int, player: str | None) -> Visit:
    if player is None:
        return Visit(access.get_game_for_spectator(request, Game, game_id))
    game, seat, token = access.get_seat(request, Game, game_id, player)
    return Visit(game, seat, token, {seat, *access.find_access(request, game).seats})


def _respond_with_state(request: HttpRequest, visit: Visit) -> HttpResponse:
    since = read_whole(request.GET.get("since"))
    return JsonResponse(build_state(request, visit, visit.game.move_count if since is None else max(since, 0)))


def _render_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    played = moves.list_played_moves(game, max(game.move_count - MOST_STEPS, 0))
    # Whoever is not the first to play is shown the moves that were made while the page was on its way.
    is_new = game.position.round == 1 and not game.finished and all(m["playerIndex"] not in visit.held for m in played)
    table_state = build_state(request, visit, 0 if is_new else game.move_count)
    opening = moves.list_steps(game, limit=1)[0].position if is_new else game.position
    context = {
        **build_links_context(request, game, visit.seat, visit.token),
        **build_board_context(game.position),
        "parts": table_state["parts"],
        "start": {
            "state": table_state,
            "field": build_field(opening),
            "log": [] if is_new else list(map(build_move, played)),
        },
    }
    return render(request, "skirmish/table.html", context)
