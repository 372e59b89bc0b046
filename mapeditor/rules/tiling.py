"""Auto-tiling: which image shows a cell, given the walls beside it."""

from mapeditor.rules.grid import DOORS, MARKS, Cell, Grid, Tile

ABOVE, RIGHT, BELOW, LEFT = 1, 2, 4, 8

_WALL = MARKS[Tile.WALL]


def compute_wall_mask(grid: Grid, cell: Cell) -> int:
    rows, (row, col) = grid.rows, cell
    last = len(rows) - 1
    return (
        ABOVE * (row > 0 and rows[row - 1][col] == _WALL)
        + RIGHT * (col < last and rows[row][col + 1] == _WALL)
        + BELOW * (row < last and rows[row + 1][col] == _WALL)
        + LEFT * (col > 0 and rows[row][col - 1] == _WALL)
    )


def choose_image(tile: Tile, mask: int) -> str:
    """Name the image of a tile with the walls of `mask` beside it. A door turns to the axis with more walls."""
    if tile is Tile.WALL:
        return f"wall-{mask}"
    if tile not in DOORS:
        return tile.value
    vertical = (mask & (ABOVE | BELOW)).bit_count() > (mask & (LEFT | RIGHT)).bit_count()
    return f"door-{'open' if tile is Tile.OPEN_DOOR else 'closed'}-{'vertical' if vertical else 'horizontal'}"


def choose_cell_image(grid: Grid, cell: Cell) -> str:
    return choose_image(grid[cell], compute_wall_mask(grid, cell))


def get_image_path(name: str) -> str:
    return f"/maps/tiles/{name}.png"
