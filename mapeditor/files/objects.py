"""Read Tiled's objects: what each one is, through its template and its tile, and which cell it stands on."""

import math
from collections import ChainMap
from typing import NamedTuple

from core.plain.phrases import Phrase
from core.plain.values import quote_value
from mapeditor.files.layer_data import read_gid
from mapeditor.files.meanings import Role, read_meaning, read_tile_meaning
from mapeditor.files.nodes import Node
from mapeditor.files.pieces import Pieces
from mapeditor.files.sizes import Point, read_cell_size
from mapeditor.files.tilesets import TilesetList, TilesetLoader, TilesetTile
from mapeditor.rules import Cell, Malformed

MAX_OBJECTS = 2000

# A tileset's `objectalignment` says where in its box a tile object is anchored.
_BOTTOM_LEFT = (0.0, 1.0)
_ANCHORS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


class _Template(NamedTuple):
    node: Node
    tile: TilesetTile | None


class ObjectReader:
    def __init__(self, tiled_map: Node, tileset_list: TilesetList, loader: TilesetLoader, path: str) -> None:
        self._map, self._tileset_list, self._loader, self._path = tiled_map, tileset_list, loader, path
        self._templates: dict[str, _Template] = {}
        self._count = 0

    def read(self, tiled_object: Node, offset: Point, pieces: Pieces) -> None:
        self._count += 1
        if self._count > MAX_OBJECTS:
            raise Malformed(Phrase("The map has more than {limit} objects.", limit=MAX_OBJECTS))
        template = self._load_template(tiled_object.read_text("template"))
        tile = _find_tile(tiled_object, self._tileset_list) or template.tile
        shape = Node(ChainMap(tiled_object.fields, template.node.fields))
        kind, name = tiled_object.class_name or template.node.class_name, shape.read_text("name")
        tile_node = tile.node if tile else Node({})
        role = read_meaning(kind) if kind else read_tile_meaning(tile_node) or read_meaning(name)
        if not isinstance(role, Role) and not kind and not tile:
            return  # A shape or a text without a class is a note to its author.
        cell = self._find_cell(shape, tile, offset)
        if not isinstance(role, Role):
            raise Malformed(
                Phrase(
                    "The object at row {row}, column {col} ({what}) has no meaning. "
                    "Give it the class start, item or flag.",
                    what=tile.label if tile and not kind else quote_value(kind),
                    **cell._asdict(),
                ),
                [cell],
            )
        # An object that is given another class than its tile's only borrows the picture.
        inherited = [tile_node] if read_tile_meaning(tile_node) in (role, None) else []
        pieces.add(role, cell, name, tiled_object, template.node, *inherited)

    def _load_template(self, source: str) -> _Template:
        if not source:
            return _Template(Node({}), None)
        path = self._loader.archive.find(source, self._path)
        if path is None:
            raise Malformed(
                Phrase(
                    "The template “{file}” is missing. Detach its objects, or send it with the map in a zip.",
                    file=quote_value(source, 80),
                )
            )
        if path not in self._templates:
            root = Node({"template": self._loader.archive.load(path)}).read_child("template")
            tilesets = [root.read_child("tileset")] if root.fields.get("tileset") else []
            node = root.read_child("object")
            self._templates[path] = _Template(node, _find_tile(node, TilesetList(tilesets, self._loader, path)))
        return self._templates[path]

    def _find_cell(self, shape: Node, tile: TilesetTile | None, offset: Point) -> Cell:
        """Return the cell under the object's centre."""
        cell_width, cell_height = read_cell_size(self._map)
        width, height = shape.read_number("width"), shape.read_number("height")
        anchor = (0.0, 0.0)
        if tile:
            tileset = tile.tileset.node
            width = width or tileset.read_number("tilewidth") or cell_width
            height = height or tileset.read_number("tileheight") or cell_height
            anchor = _ANCHORS.get(tileset.read_word("objectalignment"), _BOTTOM_LEFT)
        across, down = (0.5 - anchor[0]) * width, (0.5 - anchor[1]) * height
        turn = math.radians(shape.read_number("rotation"))
        x = offset[0] + shape.read_number("x") + across * math.cos(turn) - down * math.sin(turn)
        y = offset[1] + shape.read_number("y") + across * math.sin(turn) + down * math.cos(turn)
        return Cell(math.floor(y / cell_height), math.floor(x / cell_width))


def _find_tile(node: Node, tileset_list: TilesetList) -> TilesetTile | None:
    gid = read_gid(node.fields.get("gid") or 0)
    if gid is None:
        raise node.make_error("gid")
    return tileset_list.get_tile(gid) if gid else None
