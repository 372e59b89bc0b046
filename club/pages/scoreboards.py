"""What a tournament's page draws: its standings, its games in progress and its cross-table."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from club.games import get_table_game
from club.models import Player, Tournament
from club.pages.competition import build_face
from club.selectors.tournaments import build_tournament_view

# With more entrants than this, the page sets the standings in two columns and draws everything closer.
_CROWD = 12


def build_scoreboard(tournament: Tournament, players: list[Player], account_id: int | None) -> dict[str, Any]:
    view, config = build_tournament_view(tournament, players), get_table_game(tournament.game)
    by_id = {player.pk: build_face(player, account_id) for player in players}
    faces = [by_id[standing["id"]] for standing in view["standings"]]
    my_place = next((place for place, face in enumerate(faces) if face.mine), None)
    playing = [(game["id"], game["players"]) for game in view["games"] if game["id"] and game["points"] is None]
    at_table = {(one, other) for _id, places in playing for one in places for other in places}
    rows = [
        {
            "face": faces[place],
            "standing": standing,
            "points": format_points(standing["points"]),
            "cells": _render_cells(view["crossTable"], place, at_table),
        }
        for place, standing in enumerate(view["standings"])
    ]
    mine = (config.get_page(game_id, places.index(my_place)) for game_id, places in playing if my_place in places)
    return {
        "tournament": tournament,
        "view": view,
        "rows": rows,
        "crowded": len(rows) > _CROWD,
        "winners": [row for row in rows if row["standing"]["rank"] == 1],  # type: ignore[index]
        "playing": [(config.get_page(game_id, None), [faces[each] for each in places]) for game_id, places in playing],
        "entered": my_place is not None,
        "my_game": next(mine, ""),
        "has_games_left": my_place is not None
        and view["standings"][my_place]["played"] < (len(rows) - 1) * tournament.games_per_pair,
    }


def format_points(points: float) -> str:
    whole, half = divmod(round(points * 2), 2)
    return f"{whole or ''}½" if half else str(whole)


def _render_cells(table: Sequence[Sequence[float | None]], row: int, at_table: Collection[tuple[int, int]]) -> str:
    """Join a row's cells here, since a template would take longer over 900 of them than over all the rest."""
    note = _("playing")
    return SafeString(
        "".join(
            '<td class="self"></td>'
            if column == row
            else _render_cell(taken, table[column][row], note if (row, column) in at_table else "")
            for column, taken in enumerate(table[row])
        )
    )


@lru_cache(maxsize=1024)
def _render_cell(taken: float | None, given: float | None, note: str) -> str:
    points, kind = "", ""
    if taken is not None and given is not None:
        points, kind = format_points(taken), "ahead" if taken > given else "behind" if taken < given else "level"
    if note:
        return format_html('<td class="{} live">{}<span class="visually-hidden"> {}</span></td>', kind, points, note)
    return format_html('<td class="{}">{}</td>', kind, points)
