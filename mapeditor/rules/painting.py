"""A stroke of the editor's brush, and the cells that must be drawn again after it."""

from collections.abc import Mapping

from core.plain.phrases import Phrase
from core.plain.values import quote_value
from mapeditor.rules.grid import Cell, Grid, Tile
from mapeditor.rules.reading import Malformed, read_cell, read_cell_tile, read_list
from mapeditor.rules.tiling import choose_cell_image


def read_changes(value: object, grid: Grid) -> dict[Cell, Tile]:
    """Read `[{"row", "col", "type"}]`. Where a cell is painted twice, the last tile stays."""
    changes = {}
    for number, entry in enumerate(read_list(value, "changes"), 1):
        cell = read_cell(entry)
        if cell is None:
            raise Malformed(Phrase("Change {number} needs a whole “row” and a whole “col”.", number=number))
        if cell not in grid:
            raise Malformed(
                Phrase(
                    "Row {row}, column {col} is outside the {size}×{size} grid.",
                    row=quote_value(cell.row),
                    col=quote_value(cell.col),
                    size=grid.size,
                )
            )
        changes[cell] = read_cell_tile(entry, cell)
    return changes


def paint(grid: Grid, changes: Mapping[Cell, Tile]) -> tuple[Grid, list[Cell]]:
    """Return the new grid, and the painted cells and the neighbours whose image changed, row by row."""
    painted = grid.with_tiles(changes)
    beside = {side for cell in changes for side in cell.neighbours() if side in grid}
    redrawn = {cell for cell in beside if choose_cell_image(grid, cell) != choose_cell_image(painted, cell)}
    return painted, sorted(redrawn.union(changes))
