"""A map in the shape of Tiled's JSON."""

from typing import Any

from core.plain.values import quote_value
from mapeditor.art import TILE, choose_item_image, choose_start_image
from mapeditor.files.exact_text import plain, plain_json, write_text
from mapeditor.files.tileset import FORMAT_VERSION, TILE_IDS, properties
from mapeditor.rules import Cell, GameMap, Item, choose_cell_image

_FIRST_GID = 1


def tiled_map(game_map: GameMap, tileset_file: str) -> dict[str, Any]:
    grid = game_map.grid
    objects = [{"id": number, **piece} for number, piece in enumerate(_pieces(game_map), 1)]
    texts = write_text("name", game_map.name) | write_text("description", game_map.description)
    in_view = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    return {
        "type": "map",
        "version": FORMAT_VERSION,
        "tiledversion": FORMAT_VERSION,
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": grid.size,
        "height": grid.size,
        "tilewidth": TILE,
        "tileheight": TILE,
        "infinite": False,
        "nextlayerid": 3,
        "nextobjectid": len(objects) + 1,
        "properties": properties({**texts, "mode": game_map.mode}),
        "tilesets": [{"firstgid": _FIRST_GID, "source": tileset_file}],
        "layers": [
            {
                "type": "tilelayer",
                "id": 1,
                "name": "Tiles",
                "width": grid.size,
                "height": grid.size,
                **in_view,
                "data": [_FIRST_GID + TILE_IDS[choose_cell_image(grid, cell)] for cell, _ in grid.tiles()],
            },
            {"type": "objectgroup", "id": 2, "name": "Pieces", "draworder": "index", **in_view, "objects": objects},
        ],
    }


def _pieces(game_map: GameMap) -> list[dict[str, Any]]:
    pieces = []
    markers = {item.cell: item for item in game_map.objects}
    for index, start in enumerate(game_map.starts):
        values: dict[str, str | int] = {"order": index + 1}
        if marker := markers.pop(start, None):
            values["item"] = plain_json(marker.text)
        pieces.append(_piece("start", f"Start {index + 1}", choose_start_image(index), start, values))
    for item in game_map.pickups:
        kind = "flag" if item.is_flag else "item"
        pieces.append(_piece(kind, _label(item), choose_item_image(item), item.cell, {"item": plain_json(item.text)}))
    return pieces


def _piece(kind: str, name: str, image: str, cell: Cell, values: dict[str, str | int]) -> dict[str, Any]:
    return {
        "name": name,
        "type": kind,
        "gid": _FIRST_GID + TILE_IDS[image],
        "x": cell.col * TILE,
        "y": (cell.row + 1) * TILE,  # a tile object is anchored at its bottom left
        "width": TILE,
        "height": TILE,
        "rotation": 0,
        "visible": True,
        "properties": properties(values),
    }


def _label(item: Item) -> str:
    fields = item.fields
    return plain(quote_value(fields.get("name") or fields.get("id") or ""))
