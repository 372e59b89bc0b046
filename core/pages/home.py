"""The home page: my games in every game, and the shelf."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.accounts.guests import allow_guests
from core.games import get_games
from core.live.tags import build_etag
from core.pages.live import render_if_changed

SHOWN = 50


def _has_games(request: HttpRequest, arguments: dict[str, Any]) -> bool:
    return any(config.list_my_games(request).games for config in get_games())


@allow_guests(_has_games)
@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    lists = [(config, config.list_my_games(request)) for config in get_games()]
    rows = [(config, game) for config, mine in lists for game in mine.games]
    rows.sort(key=lambda row: (row[1].waits, not row[1].finished, row[1].modified), reverse=True)
    waiting, rows = sum(game.waits for _, game in rows), rows[:SHOWN]
    topics = [topic for _, mine in lists for topic in mine.topics]
    etag = build_etag(waiting, [(game.path, game.name, game.status) for _, game in rows], topics=topics)
    context = {"etag": etag, "my_games": rows, "waiting": waiting}
    return render_if_changed(request, etag, lambda: render(request, "core/home.html", context))
