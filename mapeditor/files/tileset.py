"""Build our tileset, in the shape of Tiled's JSON. Each tile's class says what it means."""

import json
from typing import Any

from mapeditor.art import IMAGE_NAMES, ITEM_KINDS, SHEET_COLUMNS, SHEET_SIZE, START_COLOURS, TILE
from mapeditor.rules import ABOVE, BELOW, LEFT, RIGHT, Tile, choose_image

TILESET_NAME = "ludotheque"
FORMAT_VERSION = "1.8"
TILE_IDS = {name: index for index, name in enumerate(IMAGE_NAMES)}

_MASKS = range(16)


def build_tileset() -> dict[str, Any]:
    return {
        "type": "tileset",
        "version": FORMAT_VERSION,
        "name": TILESET_NAME,
        "tilewidth": TILE,
        "tileheight": TILE,
        "tilecount": SHEET_SIZE[0] * SHEET_SIZE[1] // TILE**2,
        "columns": SHEET_COLUMNS,
        "margin": 0,
        "spacing": 0,
        "image": f"{TILESET_NAME}.png",
        "imagewidth": SHEET_SIZE[0],
        "imageheight": SHEET_SIZE[1],
        "tiles": sorted(
            ({"id": TILE_IDS[name], **tile} for name, tile in _build_tiles().items()), key=lambda t: t["id"]
        ),
        "wangsets": [_build_wall_terrain()],
    }


def write_properties(values: dict[str, str | int]) -> list[dict[str, Any]]:
    return [
        {"name": name, "type": "int" if isinstance(value, int) else "string", "value": value}
        for name, value in values.items()
    ]


def _build_tiles() -> dict[str, dict[str, Any]]:
    tiles: dict[str, dict[str, Any]] = {
        choose_image(tile, mask): {"type": tile.value} for tile in Tile for mask in _MASKS
    }
    tiles |= {"start": {"type": "start"}, "flag": {"type": "flag"}}
    for number in range(1, len(START_COLOURS) + 1):
        tiles[f"start-{number}"] = {"type": "start", "properties": write_properties({"order": number})}
    for kind in ITEM_KINDS:
        item = json.dumps({"id": kind, "name": kind.capitalize()})
        tiles[f"item-{kind}"] = {"type": "item", "properties": write_properties({"item": item})}
    return tiles


def _build_wall_terrain() -> dict[str, Any]:
    """Build the terrain set with which Tiled's brush joins our walls."""
    icon = TILE_IDS[choose_image(Tile.WALL, LEFT | RIGHT)]
    return {
        "name": "Walls",
        "type": "edge",
        "tile": icon,
        "colors": [{"name": "Wall", "color": "#6f7696", "tile": icon, "probability": 1}],
        "wangtiles": [
            {
                "tileid": TILE_IDS[choose_image(Tile.WALL, mask)],
                "wangid": [colour for side in (ABOVE, RIGHT, BELOW, LEFT) for colour in (int(bool(mask & side)), 0)],
            }
            for mask in _MASKS
        ],
    }
