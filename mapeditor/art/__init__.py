"""The pictures of maps, all drawn by this code.

    render_image_png(name)        # The name is one of IMAGE_NAMES, and the image is TILE pixels square.
    render_preview_png(game_map)  # The preview is 360 pixels square.
    render_map_png(game_map)      # Each cell is TILE pixels square.
    render_sheet_png()            # The sheet holds IMAGE_NAMES in order, in rows of SHEET_COLUMNS.

Tiles are opaque: `floor`, `water`, `ice`, `wall-0` to `wall-15`, and `door-closed` and `door-open`, each `-horizontal`
(walls to its left and right) and `-vertical`. Pieces are laid over them: `start`, `start-1` to `start-6` (in
START_COLOURS), `flag`, and `item-<kind>` for each of ITEM_KINDS. `choose_start_image` and `choose_item_image` name the
image of a piece.
"""

from core.deprecation import keep_old_names
from mapeditor.art.catalogue import IMAGE_NAMES, ITEM_KINDS, choose_item_image, choose_start_image, render_image_png
from mapeditor.art.pen import TILE
from mapeditor.art.pictures import SHEET_COLUMNS, SHEET_SIZE, render_map_png, render_preview_png, render_sheet_png
from mapeditor.art.pieces import START_COLOURS

__all__ = [
    "IMAGE_NAMES",
    "ITEM_KINDS",
    "SHEET_COLUMNS",
    "SHEET_SIZE",
    "START_COLOURS",
    "TILE",
    "choose_item_image",
    "choose_start_image",
    "render_image_png",
    "render_map_png",
    "render_preview_png",
    "render_sheet_png",
]

keep_old_names(
    __name__,
    image_png="render_image_png",
    map_png="render_map_png",
    preview_png="render_preview_png",
    sheet_png="render_sheet_png",
    item_image="choose_item_image",
    start_image="choose_start_image",
)
