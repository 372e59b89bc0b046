"""Read the size of a Tiled map, in cells, and the size of a cell, in pixels."""

from core.plain.phrases import Phrase
from core.plain.values import quote_value
from mapeditor.files.nodes import Node
from mapeditor.rules import Malformed, require_size

Point = tuple[float, float]


def read_map_size(tiled_map: Node) -> int:
    if tiled_map.read_flag("infinite", default=False):
        raise Malformed(
            Phrase(
                "The map is infinite, with a stated size of {width}×{height}. "
                "In Tiled’s map properties, turn off “Infinite”, then resize it to 10×10, 15×15 or 20×20.",
                width=quote_value(tiled_map.read_whole("width", 0)),
                height=quote_value(tiled_map.read_whole("height", 0)),
            )
        )
    require_size(tiled_map.read_whole("width"), tiled_map.read_whole("height"))
    if (orientation := tiled_map.read_word("orientation")) not in ("", "orthogonal"):
        raise Malformed(
            Phrase("The map’s orientation is “{found}”; it must be orthogonal.", found=quote_value(orientation))
        )
    return tiled_map.read_whole("width")


def read_cell_size(tiled_map: Node) -> Point:
    for name in ("tilewidth", "tileheight"):
        if tiled_map.read_number(name) < 1:
            raise tiled_map.make_error(name)
    return tiled_map.read_number("tilewidth"), tiled_map.read_number("tileheight")
