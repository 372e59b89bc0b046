"""A finished game, guess by guess, against best play."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from mastermind import selectors
from mastermind.pages import chart, verdicts
from mastermind.pages.sharing import result_text
from mastermind.solver import GuessReview


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    game = selectors.game(name)
    view, review = selectors.view(game), selectors.review(game)
    context = {
        "game": view,
        "result_text": result_text(view),
        "exact": review.exact,
        "summary": _summary(review.guesses) if review.guesses else None,
        "steps": [
            {"row": row, "figures": step, "choice": verdicts.on_choice(step), "pins": verdicts.on_pins(step)}
            for row, step in zip(view["guesses"], review.guesses, strict=True)
        ],
    }
    return render(request, "mastermind/review.html", context)


def _summary(steps: tuple[GuessReview, ...]) -> dict[str, Any]:
    loss, luck = sum(step.loss for step in steps), sum(step.luck for step in steps)
    return {
        "par": steps[0].best_expected_guesses,
        "loss": loss,
        "luck": luck,
        "verdict": verdicts.on_game(loss, luck),
        "bars": chart.bars([steps[0].candidates_before, *(step.candidates_after for step in steps)]),
    }
