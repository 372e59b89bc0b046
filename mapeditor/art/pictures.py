"""Pictures made of many images: a whole map, and the tileset sheet."""

from functools import cache
from math import ceil

from PIL import Image

from mapeditor.art.catalogue import IMAGE_NAMES, choose_item_image, choose_start_image, encode_png, get_image
from mapeditor.art.pen import TILE
from mapeditor.rules import GameMap, choose_cell_image

SHEET_COLUMNS = 8
SHEET_SIZE = (SHEET_COLUMNS * TILE, ceil(len(IMAGE_NAMES) / SHEET_COLUMNS) * TILE)

# This width gives each cell a whole number of pixels, at every size of map.
_PREVIEW_WIDTH = 360


def render_map_png(game_map: GameMap) -> bytes:
    return encode_png(_compose_picture(game_map, TILE))


def render_preview_png(game_map: GameMap) -> bytes:
    # A palette makes the file several times smaller, which counts in a gallery.
    picture = _compose_picture(game_map, _PREVIEW_WIDTH // game_map.size)
    return encode_png(picture.quantize(method=Image.Quantize.FASTOCTREE))


@cache
def render_sheet_png() -> bytes:
    sheet = Image.new("RGBA", SHEET_SIZE)
    for index, name in enumerate(IMAGE_NAMES):
        row, col = divmod(index, SHEET_COLUMNS)
        sheet.paste(get_image(name), (col * TILE, row * TILE))
    return encode_png(sheet)


def _compose_picture(game_map: GameMap, side: int) -> Image.Image:
    grid = game_map.grid
    picture = Image.new("RGB", (grid.size * side, grid.size * side))
    for cell, _ in grid.tiles():
        picture.paste(_scale_image(choose_cell_image(grid, cell), side), (cell.col * side, cell.row * side))
    pieces = {item.cell: choose_item_image(item) for item in game_map.pickups}
    pieces |= {start: choose_start_image(index) for index, start in enumerate(game_map.starts) if start in grid}
    for cell, name in pieces.items():
        piece = _scale_image(name, side)
        picture.paste(piece, (cell.col * side, cell.row * side), piece)
    return picture


@cache
def _scale_image(name: str, side: int) -> Image.Image:
    return get_image(name).resize((side, side), Image.Resampling.HAMMING)
