"""Stepping through a finished game, or one of bots alone. The page reads the steps in batches of equal cost."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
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
    game = _get_game(request, id)
    (names, tournament), index = get_billing(SLUG, game), _read_step(request, game)
    narrator = Narrator(game, access.find_access(request, game).seats, names)
    context = {
        **build_board_context(game.position),
        "game": game,
        "tournament": tournament,
        "index": index,
        "last": game.move_count,
        "result": game.finished and build_result(narrator),
        "start": _build_batch(narrator, index),
    }
    return render(request, "skirmish/replay.html", context)


@require_safe
@never_cache
def steps(request: HttpRequest, id: int) -> HttpResponse:
    game = _get_game(request, id)
    narrator = Narrator(game, access.find_access(request, game).seats, get_billing(SLUG, game).names)
    batch = _build_batch(narrator, _read_step(request, game))
    if game.finished and "result" in request.GET:  # A page that was drawn while bots played has none.
        batch["result"] = render_to_string("skirmish/parts/result.html", {"result": build_result(narrator)})
    return JsonResponse(batch)


def _get_game(request: HttpRequest, game_id: int) -> Game:
    game = access.get_game_for_spectator(request, Game, game_id)
    if not all(game.bots):
        require_replay(game)
    return game


def _read_step(request: HttpRequest, game: Game) -> int:
    return min(max(read_whole(request.GET.get("step")) or 0, 0), game.move_count)


def _build_batch(narrator: Narrator, number: int) -> dict[str, object]:
    """Return the batch that holds this step, and the one before it, from which its move is drawn."""
    game, first = narrator.game, max(number - 1, 0) // BATCH_LENGTH * BATCH_LENGTH
    return {
        "steps": list(map(build_step, moves.list_steps(game, BATCH_LENGTH + 1, first))),
        "last": game.move_count,
        "finished": game.finished,
        "words": build_words(narrator),
    }
