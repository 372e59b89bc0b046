"""Tell what a Tiled class stands for in a map: a tile, or a piece that stands on one."""

import re
from enum import Enum, auto

from mapeditor.files.nodes import Node
from mapeditor.rules import Tile, read_tile

_LONGEST_CLASS = 1000


class Role(Enum):
    START = auto()
    ITEM = auto()
    FLAG = auto()


_MEANINGS: dict[str, Tile | Role] = {
    **{tile.lower(): tile for tile in Tile},
    "dooropen": Tile.OPEN_DOOR,
    "closeddoor": Tile.DOOR,
    "doorclosed": Tile.DOOR,
    "start": Role.START,
    "startpoint": Role.START,
    "spawn": Role.START,
    "item": Role.ITEM,
    "flag": Role.FLAG,
    "drapeau": Role.FLAG,
}


def read_meaning(word: object) -> Tile | Role | None:
    if not isinstance(word, str) or len(word) > _LONGEST_CLASS:
        return None
    return _MEANINGS.get(re.sub(r"[\s_-]", "", word).lower()) or read_tile(word)


def read_tile_meaning(tile: Node) -> Tile | Role | None:
    """Read a tile's class or, if it has none, its `type` property or the name of its own image."""
    return read_meaning(tile.class_name or tile.lowercase_properties.get("type") or tile.read_text("image"))
