"""Stepping through a finished game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club.pages.matches import get_billing
from core.db.transactions import read_snapshot
from core.plain.values import read_whole
from jaipur import rules
from jaipur.models import SLUG
from jaipur.pages import cookies, scenes
from jaipur.pages.wording import Narrator
from jaipur.rules.stalling import EXCHANGE_LIMIT
from jaipur.selectors import moves


@require_safe
@never_cache
def page(request: HttpRequest, id: int) -> HttpResponse:
    with read_snapshot():
        game = cookies.get_game_for_spectator(request, id)
        steps = moves.list_replay_steps(game)
    names, tournament = get_billing(SLUG, game)
    last = len(steps) - 1
    index = min(max(read_whole(request.GET.get("step")) or 0, 0), last)
    step, narrator = steps[index], Narrator(game, min(cookies.find_access(request, game).seats, default=None), names)
    result = rules.score_round(step.position)
    context = scenes.build_open_mat(step.position, narrator, step.move) | {
        "game": game,
        "tournament": tournament,
        "exchange_limit": EXCHANGE_LIMIT,
        "step": step,
        "index": index,
        "last": last,
        "count": result and scenes.build_round_count(step.round, result, narrator),
    }
    return render(request, f"jaipur/{'parts/step' if 'HX-Request' in request.headers else 'replay'}.html", context)
