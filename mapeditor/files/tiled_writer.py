"""Write a map in the shape of Tiled's JSON."""

from typing import Any

from mapeditor.art import TILE, choose_item_image, choose_start_image
from mapeditor.files.edits import RECORD_PROPERTY, write_record
from mapeditor.files.exact_text import escape_json_for_xml, write_text
from mapeditor.files.items import make_label
from mapeditor.files.tileset import FORMAT_VERSION, TILE_IDS, write_properties
from mapeditor.rules import Cell, GameMap, choose_cell_image

_FIRST_GID = 1


def build_tiled_map(game_map: GameMap, tileset_file: str) -> dict[str, Any]:
    grid = game_map.grid
    objects = [{"id": number, **piece} for number, piece in enumerate(_build_objects(game_map), 1)]
    texts = write_text("name", game_map.name) | write_text("description", game_map.description)
    layer_defaults = {"x": 0, "y": 0, "opacity": 1, "visible": True}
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
        "properties": write_properties({**texts, "mode": game_map.mode}),
        "tilesets": [{"firstgid": _FIRST_GID, "source": tileset_file}],
        "layers": [
            {
                "type": "tilelayer",
                "id": 1,
                "name": "Tiles",
                "width": grid.size,
                "height": grid.size,
                **layer_defaults,
                "data": [_FIRST_GID + TILE_IDS[choose_cell_image(grid, cell)] for cell, _ in grid.tiles()],
            },
            {
                "type": "objectgroup",
                "id": 2,
                "name": "Pieces",
                "draworder": "index",
                **layer_defaults,
                "objects": objects,
            },
        ],
    }


def _build_objects(game_map: GameMap) -> list[dict[str, Any]]:
    pieces = []
    markers = {item.cell: item for item in game_map.objects}
    for index, start in enumerate(game_map.starts):
        values: dict[str, str | int] = {"order": index + 1}
        if marker := markers.pop(start, None):
            values["item"] = escape_json_for_xml(marker.text)
        pieces.append(_build_object("start", f"Start {index + 1}", choose_start_image(index), start, values))
    for item in game_map.pickups:
        kind = "flag" if item.is_flag else "item"
        pieces.append(
            _build_object(
                kind,
                make_label(item.fields),
                choose_item_image(item),
                item.cell,
                {"item": escape_json_for_xml(item.text)},
            )
        )
    return pieces


def _build_object(kind: str, name: str, image: str, cell: Cell, values: dict[str, str | int]) -> dict[str, Any]:
    return {
        "name": name,
        "type": kind,
        "gid": _FIRST_GID + TILE_IDS[image],
        "x": cell.col * TILE,
        "y": (cell.row + 1) * TILE,  # A tile object is anchored at its bottom left.
        "width": TILE,
        "height": TILE,
        "rotation": 0,
        "visible": True,
        "properties": write_properties({**values, RECORD_PROPERTY: write_record(kind, image, name)}),
    }
