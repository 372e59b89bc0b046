"""The pictures of maps, all drawn by this code.

    image_png(name)        # one of IMAGE_NAMES, TILE pixels square; serve it at rules.image_path(name)
    preview_png(game_map)  # 360 pixels square
    map_png(game_map)      # TILE pixels a cell
    sheet_png()            # IMAGE_NAMES in order, SHEET_COLUMNS a row

Tiles are opaque: `floor`, `water`, `ice`, `wall-0` to `wall-15`, and `door-closed` and `door-open`, each `-horizontal`
(walls to its left and right) and `-vertical`. Pieces are laid over them: `start`, `start-1` to `start-6` (in
START_COLOURS), `flag`, and `item-<kind>` for each of ITEM_KINDS. `start_image` and `item_image` choose among them.
"""

from mapeditor.art.catalogue import IMAGE_NAMES, ITEM_KINDS, image_png, item_image, start_image
from mapeditor.art.pen import TILE
from mapeditor.art.pictures import SHEET_COLUMNS, SHEET_SIZE, map_png, preview_png, sheet_png
from mapeditor.art.pieces import START_COLOURS

__all__ = [
    "IMAGE_NAMES",
    "ITEM_KINDS",
    "SHEET_COLUMNS",
    "SHEET_SIZE",
    "START_COLOURS",
    "TILE",
    "image_png",
    "item_image",
    "map_png",
    "preview_png",
    "sheet_png",
    "start_image",
]
