"""These views show and play the board. Each action answers with the whole table, which htmx swaps in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from core.accounts.access import get_caller
from core.http.lanes import thinks
from core.pages.live import render_if_changed
from core.plain.errors import Refusal, Stale
from core.plain.phrases import Phrase
from core.plain.values import read_whole
from mastermind import selectors, services
from mastermind.models import Game
from mastermind.pages.serializers import get_shown_game
from mastermind.pages.sharing import build_result_text
from mastermind.rules import Status

TABLE_TEMPLATE = "mastermind/play/table.html"


@require_safe
@never_cache
def page(request: HttpRequest, name: str) -> HttpResponse:
    game = get_shown_game(request, name)
    return render_if_changed(request, game.etag, lambda: render(request, "mastermind/play.html", _build_context(game)))


@require_POST
def guess(request: HttpRequest, name: str) -> HttpResponse:
    """Play a guess in the `row` that the page shows as open, and in no other.

    A guess that is sent again therefore has one effect. No answer is stored for it, as that would show an old board.
    """
    game = get_shown_game(request, name)
    pegs = [request.POST.get(f"peg{number}") for number in range(1, game.pegs + 1)]
    row = read_whole(request.GET.get("row")) or game.guess_count + 1
    if game.status == Status.PLAYING and row == game.guess_count + 1:
        if None in pegs:
            raise Refusal("INVALID_GUESS", Phrase("Choose a colour for peg {number}.", number=pegs.index(None) + 1))
        try:
            game = services.play_guess(name=name, pegs=pegs, expected=frozenset({game.etag}))
        except Stale:
            game = get_shown_game(request, name)
    is_played = 1 <= row <= game.guess_count and list(game.history[row - 1].guess) == pegs
    return render(request, TABLE_TEMPLATE, _build_context(game) | {"unplayed": not is_played})


@require_POST
@thinks
def hint(request: HttpRequest, name: str) -> HttpResponse:
    game = get_shown_game(request, name)
    with _unless_game_over():
        game, advice = services.take_hint(name=game.name, count_repeats=False, caller=get_caller(request))
        return render(request, TABLE_TEMPLATE, _build_context(game) | {"advice": advice, "draft": advice.guess})
    return render(request, TABLE_TEMPLATE, _build_context(get_shown_game(request, name)))


@require_POST
def resign(request: HttpRequest, name: str) -> HttpResponse:
    with _unless_game_over():
        services.resign(name=get_shown_game(request, name).name, caller=get_caller(request))
    return render(request, TABLE_TEMPLATE, _build_context(get_shown_game(request, name)))


@contextmanager
def _unless_game_over() -> Iterator[None]:
    """Leave the block if the game has ended elsewhere, since its ending tells the player more than a refusal."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "GAME_OVER":
            raise


def _build_context(game: Game) -> dict[str, Any]:
    view = selectors.build_game_view(game)
    return {
        "game": view,
        "stored": game,
        "key": game.pk,
        "etag": game.etag,
        "draft": [None] * game.pegs,
        "guesses_left": game.max_guesses - game.guess_count,
        "open_rows": range(game.guess_count + 1, game.max_guesses + 1),
        "result_text": build_result_text(view),
    }
