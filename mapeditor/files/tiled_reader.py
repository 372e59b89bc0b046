"""Convert a Tiled map to the contract's JSON."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from core.plain.phrases import Phrase
from core.plain.values import quote_value, trim
from mapeditor.files.archive import Archive
from mapeditor.files.exact_text import read_text
from mapeditor.files.items import Piece
from mapeditor.files.layer_data import read_gids
from mapeditor.files.losses import Losses
from mapeditor.files.meanings import Role, read_tile_meaning
from mapeditor.files.nodes import Node
from mapeditor.files.objects import ObjectReader
from mapeditor.files.parsing import read_strictly
from mapeditor.files.pieces import Pieces
from mapeditor.files.sizes import Point, read_cell_size, read_map_size
from mapeditor.files.tilesets import TilesetList, TilesetLoader
from mapeditor.rules import Cell, Malformed, Tile

MAX_LAYERS = 100

_MAP_PROPERTIES = ("name", "name.json", "description", "description.json", "mode")


class _Layer(NamedTuple):
    node: Node
    offset: Point
    visible: bool

    @property
    def name(self) -> str:
        return quote_value(self.node.read_text("name"))


def read_tiled(tiled_map: Node, archive: Archive, path: str, losses: Losses) -> dict[str, Any]:
    size = read_map_size(tiled_map)
    layers = list(islice(_walk_layers(_Layer(tiled_map, (0, 0), visible=True)), MAX_LAYERS + 1))
    if len(layers) > MAX_LAYERS:
        raise Malformed(Phrase("The map has more than {limit} layers.", limit=MAX_LAYERS))
    loader = TilesetLoader(archive)
    tileset_list = TilesetList(tiled_map.read_children("tilesets"), loader, path)
    objects = ObjectReader(tiled_map, tileset_list, loader, path)
    pieces = Pieces(size, losses, may_be_export=tileset_list.includes_ours())
    _report_map_properties(tiled_map, losses)
    tile_layers = []
    for layer in layers:
        losses.add_properties(Phrase("layer “{layer}”", layer=layer.name), layer.node.properties)
        if layer.node.read_word("type") == "tilelayer":
            _require_aligned(layer, tiled_map, size)
            tile_layers.append((layer, _read_tiles(layer, size, tileset_list, pieces, losses)))
        elif layer.node.read_word("type") == "imagelayer":
            losses.add(Phrase("The image layer “{layer}” is left out.", layer=layer.name))
        for node in layer.node.read_children("objects"):
            if piece := objects.read(node, layer.offset):
                pieces.add(piece)
            else:
                losses.add(
                    Phrase("In layer “{layer}”, shapes and texts without a class are left out.", layer=layer.name)
                )
    pieces.report_covered_items()
    tiles = _stack_layers(tile_layers, losses)
    for cell in sorted(pieces.stamped_cells - tiles.keys()):
        tiles[cell] = Tile.FLOOR
        losses.add_at(cell, Phrase("a piece was painted in place of the tile, so it stands on floor."))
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


def _report_map_properties(tiled_map: Node, losses: Losses) -> None:
    # Of two names that differ only by case, the last is read.
    names = {trim(name).lower(): name for name in tiled_map.properties}
    used = {names.get(name) for name in _MAP_PROPERTIES}
    losses.add_properties(Phrase("the map"), [name for name in tiled_map.properties if name not in used])


def _stack_layers(layers: list[tuple[_Layer, dict[Cell, Tile]]], losses: Losses) -> dict[Cell, Tile]:
    """Keep the top visible tile of each cell. Hidden layers fill only the cells that are left empty."""
    tiles: dict[Cell, Tile] = {}
    for _, layer_tiles in sorted(layers, key=lambda entry: entry[0].visible):
        tiles |= layer_tiles
    for layer, layer_tiles in layers:
        if not layer.visible and not layer_tiles.items() <= tiles.items():
            _report_hidden_tiles(layer, losses)
    return tiles


def _report_hidden_tiles(layer: _Layer, losses: Losses) -> None:
    losses.add(Phrase("Layer “{layer}” is hidden, and tiles of it are left out.", layer=layer.name))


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
        raise Malformed(Phrase("Layer “{layer}” is shifted, or of another size than the map.", layer=layer.name))


def _read_tiles(
    layer: _Layer, size: int, tileset_list: TilesetList, pieces: Pieces, losses: Losses
) -> dict[Cell, Tile]:
    tiles, used, has_unknown_tiles = {}, {}, False
    for index, gid in enumerate(read_gids(layer.node, size * size)):
        if not gid:
            continue
        cell, tile = Cell(*divmod(index, size)), tileset_list.get_tile(gid)
        meaning = read_tile_meaning(tile.node)
        if isinstance(meaning, Role):
            pieces.add(Piece(meaning, cell, tile.node))
        elif meaning:
            tiles[cell], used[gid] = meaning, tile
        elif not layer.visible:
            has_unknown_tiles = True
        else:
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
    if has_unknown_tiles:
        _report_hidden_tiles(layer, losses)
    for tile in used.values():
        losses.add_properties(tile.label, [name for name in tile.node.properties if trim(name).lower() != "type"])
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
