"""The compact form in which a database holds a map's layout. Saved maps depend on it, so keys may only be added."""

import json
from typing import Any

from mapeditor.rules.grid import Cell, Grid
from mapeditor.rules.maps import GameMap, Item


def pack(game_map: GameMap) -> dict[str, Any]:
    """Return the grid, start points and items as a JSON value.

    Items stay as text, because PostgreSQL's jsonb would reorder their keys and rewrite their numbers.
    """
    return {
        "rows": list(game_map.grid.rows),
        "starts": [list(start) for start in game_map.starts],
        "items": [[*item.cell, item.text] for item in game_map.objects],
    }


def unpack(layout: dict[str, Any], *, name: str, description: str, mode: str) -> GameMap:
    return GameMap(
        name=name,
        description=description,
        mode=mode,
        grid=Grid(tuple(layout["rows"])),
        starts=tuple(Cell(row, col) for row, col in layout["starts"]),
        objects=tuple(Item.from_fields(Cell(row, col), json.loads(text)) for row, col, text in layout["items"]),
    )
