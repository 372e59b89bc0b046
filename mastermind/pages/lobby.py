"""The lists of games, where one is started or deleted."""

from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from core.accounts.access import get_caller
from core.plain.values import trim
from mastermind import rules, samples, selectors, services
from mastermind.api.serializers import MastermindNewGameSerializer
from mastermind.models import Game
from mastermind.pages.variants import variant_choices

GAMES_A_PAGE = 12
LATEST_FINISHED = 4


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    context = {
        "finished": _cards(request, selectors.latest(finished=True)[:LATEST_FINISHED]),
        "test_name": samples.TEST_NAME if selectors.has_test_game() else None,
        "guess_limits": rules.GUESS_LIMITS,
        "max_guesses": rules.Board.max_guesses,
    }
    context |= _paged(request, finished=False) | variant_choices(rules.Variant())
    return render(request, "mastermind/index.html", context)


@require_safe
@never_cache
def finished(request: HttpRequest) -> HttpResponse:
    return render(request, "mastermind/finished.html", _paged(request, finished=True))


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    filled = {field: value for field, value in request.POST.dict().items() if trim(value)}
    game = services.create(caller=get_caller(request), **MastermindNewGameSerializer.read(filled))
    return HttpResponseClientRedirect(reverse("mastermind:play", args=[game.name]))


@require_POST
def delete(request: HttpRequest, name: str) -> HttpResponse:
    services.delete(caller=get_caller(request), name=name)
    return trigger_client_event(HttpResponse(status=204), "deleted")


def _paged(request: HttpRequest, *, finished: bool) -> dict[str, Any]:
    page = Paginator(selectors.latest(finished=finished), GAMES_A_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "cards": _cards(request, page)}


def _cards(request: HttpRequest, games: Iterable[Game]) -> list[dict[str, Any]]:
    caller = get_caller(request)
    return [{"game": selectors.view(game), "deletable": caller.may_manage(game.owner_id)} for game in games]
