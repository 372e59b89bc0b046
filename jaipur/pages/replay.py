"""Stepping through a finished game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club.pages.matches import get_billing
from club.selectors.games import require_replay
from core.pages.live import render_if_changed
from core.plain.values import read_whole
from jaipur import rules
from jaipur.models import SLUG, Game
from jaipur.pages import cookies, scenes
from jaipur.pages.wording import Narrator
from jaipur.rules.stalling import EXCHANGE_LIMIT
from jaipur.selectors import moves


@require_safe
@never_cache
def page(request: HttpRequest, id: int) -> HttpResponse:
    game = cookies.get_game_for_spectator(request, id)
    require_replay(game)
    return render_if_changed(request, game.etag, lambda: _render_step(request, game))


def _render_step(request: HttpRequest, game: Game) -> HttpResponse:
    last = moves.count_replay_steps(game) - 1
    index = min(max(read_whole(request.GET.get("step")) or 0, 0), last)
    (step,) = moves.iterate_replay_steps(game, limit=1, offset=index)
    names, tournament = get_billing(SLUG, game)
    narrator = Narrator(game, min(cookies.find_access(request, game).seats, default=None), names)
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
