"""These views show and play the board. Each action answers with the whole table, which htmx swaps in."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from mastermind import selectors, services
from mastermind.models import Game
from mastermind.pages.sharing import build_result_text

TABLE_TEMPLATE = "mastermind/play/table.html"


@require_safe
@never_cache
def page(request: HttpRequest, name: str) -> HttpResponse:
    """Show the board. An open page sends its ETag as `seen`, and gets 204 unless the game has changed since."""
    game = selectors.get_game(name)
    if "HX-Request" not in request.headers:
        return render(request, "mastermind/play.html", _build_context(game))
    if request.GET.get("seen") == game.etag:
        return HttpResponse(status=204)
    return render(request, TABLE_TEMPLATE, _build_context(game))


@require_POST
def guess(request: HttpRequest, name: str) -> HttpResponse:
    pegs = [request.POST.get(f"peg{number}") for number in range(1, selectors.get_game(name).pegs + 1)]
    if None in pegs:
        raise Refusal("INVALID_GUESS", Phrase("Choose a colour for peg {number}.", number=pegs.index(None) + 1))
    return render(request, TABLE_TEMPLATE, _build_context(services.play_guess(name=name, pegs=pegs)))


@require_POST
def hint(request: HttpRequest, name: str) -> HttpResponse:
    game, advice = services.take_hint(name=name, count_repeats=False)
    return render(request, TABLE_TEMPLATE, _build_context(game) | {"advice": advice, "draft": advice.guess})


@require_POST
def resign(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, TABLE_TEMPLATE, _build_context(services.resign(name=name)))


def _build_context(game: Game) -> dict[str, Any]:
    view = selectors.build_game_view(game)
    return {
        "game": view,
        "etag": game.etag,
        "draft": [None] * game.pegs,
        "guesses_left": game.max_guesses - game.guess_count,
        "open_rows": range(game.guess_count + 1, game.max_guesses + 1),
        "result_text": build_result_text(view),
    }
