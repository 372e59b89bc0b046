"""Stepping through a finished game. The page reads the steps in batches, each of which costs the same."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club.pages import access
from club.pages.matches import get_billing
from club.selectors.games import require_replay
from core.plain.values import read_whole
from skirmish.models import SLUG, Game
from skirmish.pages.scenery import build_board_context
from skirmish.pages.state import build_result, build_step, build_words
from skirmish.pages.wording import Narrator
from skirmish.selectors import moves

BATCH_LENGTH = 25


@require_safe
@never_cache
def page(request: HttpRequest, id: int) -> HttpResponse:
    game = _get_finished_game(request, id)
    (names, tournament), index = get_billing(SLUG, game), _read_step(request, game)
    narrator = Narrator(game, access.find_access(request, game).seats, names)
    context = {
        **build_board_context(game.position),
        "game": game,
        "tournament": tournament,
        "index": index,
        "last": game.move_count,
        "result": build_result(narrator),
        "start": {"steps": _list_batch(game, index), "words": build_words(narrator)},
    }
    return render(request, "skirmish/replay.html", context)


@require_safe
@never_cache
def steps(request: HttpRequest, id: int) -> HttpResponse:
    game = _get_finished_game(request, id)
    return JsonResponse({"steps": _list_batch(game, _read_step(request, game))})


def _get_finished_game(request: HttpRequest, game_id: int) -> Game:
    game = access.get_game_for_spectator(request, Game, game_id)
    require_replay(game)
    return game


def _read_step(request: HttpRequest, game: Game) -> int:
    return min(max(read_whole(request.GET.get("step")) or 0, 0), game.move_count)


def _list_batch(game: Game, number: int) -> list[dict[str, object]]:
    """Return the batch that holds this step, and the one before it, from which its move is drawn."""
    first = max(number - 1, 0) // BATCH_LENGTH * BATCH_LENGTH
    return list(map(build_step, moves.list_steps(game, BATCH_LENGTH + 1, first)))
