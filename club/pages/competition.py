"""What the pages of challenges, ladders and tournaments share."""

import zlib
from typing import Any, NamedTuple
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from club.games import TableGameConfig, get_table_game, list_table_games
from club.models import Player
from core.accounts.access import get_caller

# `compete.css` has a colour for each.
_HUES = 8


class Face(NamedTuple):
    """A player as `compete/face.html` draws them."""

    name: str
    bot: bool = False
    path: str = ""
    mine: bool = False

    @property
    def hue(self) -> int:
        return zlib.crc32(self.name.encode()) % _HUES


@require_safe
def entrance(request: HttpRequest) -> HttpResponse:
    return redirect("club:ladder", list_table_games()[0].slug)


def build_face(player: Player, account_id: int | None = None) -> Face:
    path = reverse("club:record", args=[player.game, player.pk])
    return Face(name_player(player), bool(player.bot), path, account_id is not None and player.account_id == account_id)


def name_player(player: Player) -> str:
    if player.bot:
        return get_table_game(player.game).name_bot(player.bot)
    return _("Deleted account %(number)s") % {"number": player.pk} if player.deleted else player.name


def list_bot_faces(config: TableGameConfig) -> list[tuple[str, Face]]:
    return [(level, Face(config.name_bot(level), bot=True)) for level in config.bot_levels]


def render_club_page(request: HttpRequest, name: str, config: TableGameConfig, context: dict[str, Any]) -> HttpResponse:
    """Draw a page of `compete/` in the colours of its game."""
    shared = {
        "current_game": config,
        "table_games": list_table_games(),
        "in_club": True,
        "has_account": get_caller(request).account_id is not None,
    }
    return render(request, f"club/compete/{name}.html", shared | context)


def respond_with_notice(notice: str) -> HttpResponse:
    """Answer an action with no content, since the page follows its effect by itself."""
    return HttpResponse(status=204, headers={"X-Notice": quote(notice)})
