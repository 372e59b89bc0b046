"""A game's ladder, and a player's record."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club.games import get_table_game
from club.models import Player
from club.pages.competition import build_face, list_bot_faces, render_club_page
from club.selectors import matches, ratings
from core.accounts.access import get_caller
from core.db.transactions import read_snapshot
from core.live.tags import build_etag
from core.pages.live import render_if_changed

LADDER_LENGTH = 50
RECORD_LENGTH = 20


@require_safe
@never_cache
def ladder_page(request: HttpRequest, game: str) -> HttpResponse:
    config, account_id = get_table_game(game), get_caller(request).account_id
    with read_snapshot():
        page = Paginator(ratings.list_ladder(game), LADDER_LENGTH).get_page(request.GET.get("page"))
        players = list(page)
    shown = [ratings.format_rung(player) for player in players]
    etag = build_etag(account_id, shown, page.paginator.count, topics=[ratings.get_ladder_topic(game)])

    def render_page() -> HttpResponse:
        rungs = _build_rungs(players, page.start_index(), account_id)
        context = {"etag": etag, "page": page, "rungs": rungs, "bots": list_bot_faces(config)}
        return render_club_page(request, "ladder", config, context)

    return render_if_changed(request, etag, render_page)


@require_safe
@never_cache
def record_page(request: HttpRequest, game: str, id: int) -> HttpResponse:
    config, account_id = get_table_game(game), get_caller(request).account_id
    with read_snapshot():
        player = ratings.get_player(game, id)
        rank = matches.find_rank(player)
    etag = build_etag(account_id, ratings.format_rung(player), rank, topics=[ratings.get_ladder_topic(game)])

    def render_page() -> HttpResponse:
        page = Paginator(range(player.games), RECORD_LENGTH).get_page(request.GET.get("page"))
        with read_snapshot():
            record = ratings.build_record(player, limit=RECORD_LENGTH, offset=(page.number - 1) * RECORD_LENGTH)
        lines = [
            {
                "result": line.result,
                "ended": line.ended,
                "change": f"{round(line.change):+}".replace("-", "−"),
                "opponents": [build_face(each, account_id) for each in line.opponents],
                "replay": line.has_replay and config.get_replay_page(line.game_id),
            }
            for line in record.lines
        ]
        context = {
            "etag": etag,
            "page": page,
            "record": record,
            "rank": rank,
            "face": build_face(player, account_id),
            "challenge": _get_challenge_page(player, account_id),
            "lines": lines,
        }
        return render_club_page(request, "record", config, context)

    return render_if_changed(request, etag, render_page)


def _build_rungs(players: Sequence[Player], first_rank: int, account_id: int | None) -> list[dict[str, Any]]:
    """Each rung has its rating and its uncertainty as percentages of a scale that holds them all."""
    low = min((each.rating - each.uncertainty for each in players), default=0)
    high = max((each.rating + each.uncertainty for each in players), default=0)

    def place(rating: float) -> str:
        return f"{3 + 94 * (rating - low) / (high - low or 1):.1f}%"

    return [
        {
            "rank": rank,
            "face": build_face(player, account_id),
            "player": player,
            "scale": [place(player.rating + side * player.uncertainty) for side in (-1, 0, 1)],
        }
        for rank, player in enumerate(players, first_rank)
    ]


def _get_challenge_page(player: Player, account_id: int | None) -> str:
    if player.deleted or (account_id is not None and player.account_id == account_id):
        return ""
    query = urlencode({"bot" if player.bot else "opponent": player.name})
    return f"{reverse('club:challenges', args=[player.game])}?{query}"
