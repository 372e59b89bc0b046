"""Tiled's objects: what each one is, through its template and its tile, and which cell it stands on."""

import math
from collections import ChainMap
from typing import NamedTuple

from core.plain.phrases import Phrase
from core.plain.values import quote_value
from mapeditor.files.layer_data import read_gid
from mapeditor.files.meanings import Role, meaning_of, meaning_of_tile
from mapeditor.files.nodes import Node
from mapeditor.files.pieces import Pieces
from mapeditor.files.sizes import Point, cell_size
from mapeditor.files.tilesets import Palette, Shelf, Stamp
from mapeditor.rules import Cell, Malformed

MAX_OBJECTS = 2000

# Where in its box a tile object is anchored, by its tileset's `objectalignment`.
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
    stamp: Stamp | None


class ObjectReader:
    def __init__(self, tiled_map: Node, palette: Palette, shelf: Shelf, path: str) -> None:
        self._map, self._palette, self._shelf, self._path = tiled_map, palette, shelf, path
        self._templates: dict[str, _Template] = {}
        self._count = 0

    def read(self, own: Node, offset: Point, pieces: Pieces) -> None:
        self._count += 1
        if self._count > MAX_OBJECTS:
            raise Malformed(Phrase("The map has more than {limit} objects.", limit=MAX_OBJECTS))
        template = self._template(own.text("template"))
        stamp = _stamp(own, self._palette) or template.stamp
        shape = Node(ChainMap(own.fields, template.node.fields))
        kind, name = own.kind or template.node.kind, shape.text("name")
        tile = stamp.node if stamp else Node({})
        role = meaning_of(kind) if kind else meaning_of_tile(tile) or meaning_of(name)
        if not isinstance(role, Role) and not kind and not stamp:
            return  # a shape or a text without a class is a note to its author
        cell = self._cell(shape, stamp, offset)
        if not isinstance(role, Role):
            raise Malformed(
                Phrase(
                    "The object at row {row}, column {col} ({what}) has no meaning. "
                    "Give it the class start, item or flag.",
                    what=stamp.label if stamp and not kind else quote_value(kind),
                    **cell._asdict(),
                ),
                [cell],
            )
        # An object that is given another class than its tile's only borrows the picture.
        inherited = [tile] if meaning_of_tile(tile) in (role, None) else []
        pieces.add(role, cell, name, own, template.node, *inherited)

    def _template(self, source: str) -> _Template:
        if not source:
            return _Template(Node({}), None)
        path = self._shelf.archive.find(source, self._path)
        if path is None:
            raise Malformed(
                Phrase(
                    "The template “{file}” is missing. Detach its objects, or send it with the map in a zip.",
                    file=quote_value(source, 80),
                )
            )
        if path not in self._templates:
            root = Node({"template": self._shelf.archive.document(path)}).child("template")
            tilesets = [root.child("tileset")] if root.fields.get("tileset") else []
            node = root.child("object")
            self._templates[path] = _Template(node, _stamp(node, Palette(tilesets, self._shelf, path)))
        return self._templates[path]

    def _cell(self, shape: Node, stamp: Stamp | None, offset: Point) -> Cell:
        """The cell under the object's centre."""
        cell_width, cell_height = cell_size(self._map)
        width, height = shape.number("width"), shape.number("height")
        anchor = (0.0, 0.0)
        if stamp:
            tileset = stamp.tileset.node
            width = width or tileset.number("tilewidth") or cell_width
            height = height or tileset.number("tileheight") or cell_height
            anchor = _ANCHORS.get(tileset.word("objectalignment"), _BOTTOM_LEFT)
        across, down = (0.5 - anchor[0]) * width, (0.5 - anchor[1]) * height
        turn = math.radians(shape.number("rotation"))
        x = offset[0] + shape.number("x") + across * math.cos(turn) - down * math.sin(turn)
        y = offset[1] + shape.number("y") + across * math.sin(turn) + down * math.cos(turn)
        return Cell(math.floor(y / cell_height), math.floor(x / cell_width))


def _stamp(node: Node, palette: Palette) -> Stamp | None:
    gid = read_gid(node.fields.get("gid") or 0)
    if gid is None:
        raise node.fault("gid")
    return palette.stamp(gid) if gid else None
