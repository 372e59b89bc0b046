"""These views list, start and delete games."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from club.pages.sharing import read_sharing
from club.templatetags.sharing import whose
from core.accounts.access import get_caller
from core.live.changes import get_topic
from core.live.tags import build_etag
from core.pages.idempotency import idempotent_page
from core.pages.live import render_if_changed
from core.plain.errors import NotFound
from mastermind import rules, samples, selectors, services
from mastermind.models import Game
from mastermind.pages.serializers import NewGameFormSerializer, get_shown_game
from mastermind.pages.variants import build_variant_context

GAMES_PER_PAGE = 12
FINISHED_GAMES_ON_INDEX = 4


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    caller = get_caller(request)
    context = {
        # Among several people, a name is only a title, so that it neither clashes with nor reveals another's game.
        "name_field": "title" if settings.LUDOTHEQUE_ACCESS == "protected" else "id",
        "finished": _build_cards(
            request, selectors.list_latest_games(finished=True, caller=caller)[:FINISHED_GAMES_ON_INDEX]
        ),
        "test_name": samples.TEST_NAME if selectors.has_test_game(caller) else None,
        "guess_limits": rules.GUESS_LIMITS,
        "max_guesses": rules.Board.max_guesses,
    }
    context |= _build_page_context(request, finished=False) | build_variant_context(rules.Variant())
    return _render_list(request, "mastermind/index.html", context)


@require_safe
@never_cache
def finished(request: HttpRequest) -> HttpResponse:
    return _render_list(request, "mastermind/finished.html", _build_page_context(request, finished=True))


@require_POST
@idempotent_page
def start(request: HttpRequest) -> HttpResponse:
    options = NewGameFormSerializer.read(request.POST)
    game = services.create(caller=get_caller(request), sharing=read_sharing(request), **options)
    return HttpResponseClientRedirect(reverse("mastermind:play", args=[game.name]))


@require_POST
def share(request: HttpRequest, name: str) -> HttpResponse:
    game = get_shown_game(request, name)
    services.share(caller=get_caller(request), name=game.name, sharing=read_sharing(request, game))
    return HttpResponseClientRefresh()


@require_POST
def delete(request: HttpRequest, name: str) -> HttpResponse:
    with suppress(NotFound):
        services.delete(caller=get_caller(request), name=get_shown_game(request, name).name)
    return HttpResponse(status=204)


def _render_list(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    shown = [context.get(name) for name in ("cards", "finished", "test_name")]
    etag = build_etag(shown, context["page"].paginator.num_pages, topics=[get_topic(Game)])
    return render_if_changed(request, etag, lambda: render(request, template, context | {"etag": etag}))


def _build_page_context(request: HttpRequest, *, finished: bool) -> dict[str, Any]:
    games = selectors.list_latest_games(finished=finished, caller=get_caller(request))
    page = Paginator(games, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "cards": _build_cards(request, page)}


def _build_cards(request: HttpRequest, games: Iterable[Game]) -> list[dict[str, Any]]:
    """The games are all open to the caller, who therefore may delete those that are restricted."""
    caller = get_caller(request)
    return [
        {
            "game": selectors.build_game_view(game),
            "key": game.pk,
            "whose": whose(game),
            "deletable": game.restricted or game.may_be_managed_by(caller),
        }
        for game in games
    ]
