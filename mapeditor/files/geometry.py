"""Find the centre of an object where Tiled draws it on an orthogonal map."""

import math

from mapeditor.files.nodes import Node
from mapeditor.files.parsing import Budget
from mapeditor.files.sizes import Point
from mapeditor.files.tilesets import TilesetTile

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


def find_centre(shape: Node, tile: TilesetTile | None, cell_size: Point, budget: Budget) -> Point:
    """Return the centre in the pixels of the object's layer. An object turns clockwise around its `x` and `y`."""
    across, down = _find_tile_centre(shape, tile, cell_size) if tile else _find_shape_centre(shape, budget)
    turn = math.radians(shape.read_number("rotation"))
    return (
        shape.read_number("x") + across * math.cos(turn) - down * math.sin(turn),
        shape.read_number("y") + across * math.sin(turn) + down * math.cos(turn),
    )


def _find_shape_centre(shape: Node, budget: Budget) -> Point:
    """Return the middle of the shape's bounds. A rectangle, an ellipse, a capsule and a text all fill their box."""
    if points := _read_points(shape, "polygon", budget) or _read_points(shape, "polyline", budget):
        xs, ys = zip(*points, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    if shape.read_flag("point", default=False):
        return 0, 0
    return shape.read_number("width") / 2, shape.read_number("height") / 2


def _read_points(shape: Node, name: str, budget: Budget) -> list[Point]:
    """Read the corners, which TMX gives as one text. Every object that shares a template pays for them again."""
    text = shape.fields.get(name)
    if isinstance(text, str):
        budget.spend(size=len(text), values=text.count(","))
        if text.count(",") != len(pairs := text.split(maxsplit=text.count(","))):
            raise shape.make_error(name)
        corners = [Node(dict(zip("xy", pair.split(",", 1), strict=False))) for pair in pairs]
    else:
        corners = shape.read_children(name)
        budget.spend(values=len(corners))
    return [(corner.read_number("x"), corner.read_number("y")) for corner in corners]


def _find_tile_centre(shape: Node, tile: TilesetTile, cell_size: Point) -> Point:
    """Return the middle of the picture. The tileset's offset stretches with the object, and a flip moves nothing."""
    tileset = tile.tileset.node
    tile_width = _read_tile_side(tile, "width") or cell_size[0]
    tile_height = _read_tile_side(tile, "height") or cell_size[1]
    width, height = shape.read_number("width") or tile_width, shape.read_number("height") or tile_height
    scale_x, scale_y = width / tile_width, height / tile_height
    if tileset.read_word("fillmode") == "preserve-aspect-fit":
        scale_x = scale_y = min(scale_x, scale_y)
    anchor_x, anchor_y = _ANCHORS.get(tileset.read_word("objectalignment"), _BOTTOM_LEFT)
    offset = tileset.read_child("tileoffset") if tileset.fields.get("tileoffset") else Node({})
    return (
        (0.5 - anchor_x) * width + offset.read_number("x") * scale_x,
        (0.5 - anchor_y) * height + offset.read_number("y") * scale_y,
    )


def _read_tile_side(tile: TilesetTile, side: str) -> int:
    """Return a side in whole pixels. In a collection of images, a tile has the size of its image or of a part of it."""
    own = tile.node.read_number(side) or tile.node.read_number(f"image{side}")
    return round(own or tile.tileset.node.read_number(f"tile{side}"))
