"""Read Tiled's objects: what each one is, through its template and its tile, and which cell it stands on."""

import math
from collections import ChainMap
from typing import NamedTuple

from core.plain.phrases import Phrase
from core.plain.values import quote_value
from mapeditor.files.geometry import find_centre
from mapeditor.files.items import Piece
from mapeditor.files.layer_data import read_gid
from mapeditor.files.meanings import Role, read_meaning, read_tile_meaning
from mapeditor.files.nodes import Node
from mapeditor.files.parsing import Budget
from mapeditor.files.sizes import Point, read_cell_size
from mapeditor.files.tilesets import TilesetList, TilesetLoader, TilesetTile
from mapeditor.rules import Cell, Malformed

MAX_OBJECTS = 2000


class _Template(NamedTuple):
    node: Node
    tile: TilesetTile | None


class ObjectReader:
    def __init__(self, tiled_map: Node, tileset_list: TilesetList, loader: TilesetLoader, path: str) -> None:
        self._map, self._tileset_list, self._loader, self._path = tiled_map, tileset_list, loader, path
        self._templates: dict[str, _Template] = {}
        self._count = 0
        self._budget = Budget()

    def read(self, tiled_object: Node, offset: Point) -> Piece | None:
        """Return the piece that the object is. A shape or a text without a class is a note, and gives None."""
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
            return None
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
        return Piece(role, cell, tile_node, (template.node, tiled_object))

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
        width, height = read_cell_size(self._map)
        x, y = find_centre(shape, tile, (width, height), self._budget)
        # Rounding removes the error of a rotation, which would matter to a centre on the line between two cells.
        return Cell(math.floor(round((y + offset[1]) / height, 9)), math.floor(round((x + offset[0]) / width, 9)))


def _find_tile(node: Node, tileset_list: TilesetList) -> TilesetTile | None:
    gid = read_gid(node.fields.get("gid") or 0)
    if gid is None:
        raise node.make_error("gid")
    return tileset_list.get_tile(gid) if gid else None
