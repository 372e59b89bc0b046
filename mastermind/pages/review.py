"""This page compares each guess of a finished game with best play."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from core.http.lanes import thinks
from core.pages.live import render_if_changed
from mastermind import selectors
from mastermind.models import Game
from mastermind.pages import chart, verdicts
from mastermind.pages.ledger import build_ledger
from mastermind.pages.serializers import get_shown_game
from mastermind.pages.sharing import build_result_text
from mastermind.rules import Status
from mastermind.solver import Review


@require_safe
@never_cache
def page(request: HttpRequest, name: str) -> HttpResponse:
    game = get_shown_game(request, name)
    if "HX-Request" in request.headers:  # An open review follows its game, which needs no thinking.
        return render_if_changed(request, game.etag, HttpResponseClientRefresh)
    return _render_review(request, game)


@thinks
def _render_review(request: HttpRequest, game: Game) -> HttpResponse:
    view, review = selectors.build_game_view(game), selectors.review_game(game, within_limit=True)
    context = {
        "game": view,
        "key": game.pk,
        "etag": game.etag,
        "result_text": build_result_text(view),
        "exact": review.exact,
        "summary": _build_summary(review, won=game.status == Status.WON) if review.guesses else None,
        "steps": [
            {"row": row, "figures": step, "choice": verdicts.judge_choice(step), "pins": verdicts.judge_pins(step)}
            for row, step in zip(view["guesses"], review.guesses, strict=True)
        ],
    }
    return render(request, "mastermind/review.html", context)


def _build_summary(review: Review, *, won: bool) -> dict[str, Any]:
    steps = review.guesses
    loss, luck = sum(step.loss for step in steps), sum(step.luck for step in steps)
    return {
        "ledger": build_ledger(review, won=won),
        "verdict": verdicts.judge_game(loss, luck),
        "bars": chart.build_bars([steps[0].candidates_before, *(step.candidates_after for step in steps)]),
    }
