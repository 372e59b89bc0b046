"""Convert a Tiled map to the contract's JSON."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from core.plain.phrases import Phrase
from core.plain.values import quote_value
from mapeditor.files.archive import Archive
from mapeditor.files.exact_text import read_text
from mapeditor.files.layer_data import read_gids
from mapeditor.files.meanings import Role, read_tile_meaning
from mapeditor.files.nodes import Node
from mapeditor.files.objects import ObjectReader
from mapeditor.files.parsing import read_strictly
from mapeditor.files.pieces import Pieces
from mapeditor.files.sizes import Point, read_cell_size, read_map_size
from mapeditor.files.tilesets import TilesetList, TilesetLoader
from mapeditor.rules import Cell, Malformed, Tile

MAX_LAYERS = 100


class _Layer(NamedTuple):
    node: Node
    offset: Point
    visible: bool


def read_tiled(tiled_map: Node, archive: Archive, path: str) -> dict[str, Any]:
    size = read_map_size(tiled_map)
    layers = list(islice(_walk_layers(_Layer(tiled_map, (0, 0), visible=True)), MAX_LAYERS + 1))
    if len(layers) > MAX_LAYERS:
        raise Malformed(Phrase("The map has more than {limit} layers.", limit=MAX_LAYERS))
    loader = TilesetLoader(archive)
    tileset_list = TilesetList(tiled_map.read_children("tilesets"), loader, path)
    objects, pieces = ObjectReader(tiled_map, tileset_list, loader, path), Pieces(size)
    tiles: dict[Cell, Tile] = {}
    hidden: dict[Cell, Tile] = {}
    for layer in layers:
        if layer.node.read_word("type") == "tilelayer":
            _require_aligned(layer, tiled_map, size)
            (tiles if layer.visible else hidden).update(_read_tiles(layer, size, tileset_list, pieces))
        for node in layer.node.read_children("objects"):
            objects.read(node, layer.offset, pieces)
    tiles = hidden | tiles
    _require_filled(tiles, size)
    rows = [[Cell(row, col) for col in range(size)] for row in range(size)]
    document = {
        "name": read_text("name", tiled_map.lowercase_properties),
        "description": read_text("description", tiled_map.lowercase_properties),
        "mode": tiled_map.lowercase_properties.get("mode") or None,
        "grid": {"matrix": [[{"type": tiles[c].value, "item": pieces.items.get(c)} for c in row] for row in rows]},
        "startPoints": [start._asdict() for start in pieces.starts],
    }
    read_strictly(json.dumps(document))  # An item is nested deeper in the map than it was in its property.
    return document


def _walk_layers(group: _Layer) -> Iterator[_Layer]:
    """Yield every layer, from the bottom up, with what it inherits from its groups."""
    for node in group.node.read_children("layers"):
        offset = (group.offset[0] + node.read_number("offsetx"), group.offset[1] + node.read_number("offsety"))
        layer = _Layer(node, offset, group.visible and node.read_flag("visible", default=True))
        yield layer
        yield from _walk_layers(layer)


def _require_aligned(layer: _Layer, tiled_map: Node, size: int) -> None:
    node = layer.node
    shifted = any(layer.offset) and any(
        abs(shift) >= side / 2 for shift, side in zip(layer.offset, read_cell_size(tiled_map), strict=True)
    )
    frame = (
        node.read_whole("x", 0),
        node.read_whole("y", 0),
        node.read_whole("width", size),
        node.read_whole("height", size),
    )
    if shifted or frame != (0, 0, size, size):
        raise Malformed(
            Phrase(
                "Layer “{layer}” is shifted, or of another size than the map.",
                layer=quote_value(node.read_text("name")),
            )
        )


def _read_tiles(layer: _Layer, size: int, tileset_list: TilesetList, pieces: Pieces) -> dict[Cell, Tile]:
    tiles = {}
    for index, gid in enumerate(read_gids(layer.node, size * size)):
        if not gid:
            continue
        cell, tile = Cell(*divmod(index, size)), tileset_list.get_tile(gid)
        meaning = read_tile_meaning(tile.node)
        if isinstance(meaning, Role):
            pieces.add(meaning, cell, "", tile.node)
        elif meaning:
            tiles[cell] = meaning
        elif layer.visible:
            raise Malformed(
                Phrase(
                    "At row {row}, column {col}, {tile} (id {gid} in the map) has no meaning{found}. "
                    "Give it one of these classes: {classes}.",
                    tile=tile.label,
                    gid=gid,
                    found=Phrase(": its class is “{kind}”", kind=quote_value(tile.node.class_name))
                    if tile.node.class_name
                    else "",
                    classes=tuple(Tile),
                    **cell._asdict(),
                ),
                [cell],
            )
    return tiles


def _require_filled(tiles: dict[Cell, Tile], size: int) -> None:
    empty = [Cell(row, col) for row in range(size) for col in range(size) if (row, col) not in tiles]
    if empty:
        raise Malformed(
            Phrase(
                "Every cell needs a tile, but row {row}, column {col} is empty in every layer ({total} in all).",
                total=len(empty),
                **empty[0]._asdict(),
            ),
            empty,
        )
