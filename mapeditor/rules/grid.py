"""Tiles, cells and the square grid that they make."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from core.deprecation import keep_old_names

# Each size of grid needs exactly this many start points, and at least this many items.
PLAYERS = {10: 2, 15: 4, 20: 6}
SIZES = tuple(PLAYERS)


class Tile(StrEnum):
    FLOOR = "floor"
    WATER = "water"
    ICE = "ice"
    WALL = "wall"
    DOOR = "door"
    OPEN_DOOR = "openDoor"


GROUND = frozenset({Tile.FLOOR, Tile.WATER, Tile.ICE})
DOORS = frozenset({Tile.DOOR, Tile.OPEN_DOOR})

# Stored maps hold these marks: never change one.
MARKS = {Tile.FLOOR: ".", Tile.WATER: "w", Tile.ICE: "i", Tile.WALL: "#", Tile.DOOR: "D", Tile.OPEN_DOOR: "o"}
_TILES = {mark: tile for tile, mark in MARKS.items()}


class Cell(NamedTuple):
    row: int
    col: int

    def neighbours(self) -> tuple["Cell", "Cell", "Cell", "Cell"]:
        """Return the cells above, to the right, below and to the left, whether or not a grid has them."""
        row, col = self
        return Cell(row - 1, col), Cell(row, col + 1), Cell(row + 1, col), Cell(row, col - 1)


@dataclass(frozen=True, slots=True)
class Grid:
    """Each row is a string of `MARKS`, with one mark for each cell."""

    rows: tuple[str, ...]

    @property
    def size(self) -> int:
        return len(self.rows)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row < len(self.rows) and 0 <= cell.col < len(self.rows)

    def __getitem__(self, cell: Cell) -> Tile:
        return _TILES[self.rows[cell.row][cell.col]]

    def get(self, cell: Cell) -> Tile | None:
        """Return the tile at a cell, or None outside the grid."""
        if cell not in self:
            return None
        return self[cell]

    def tiles(self) -> Iterator[tuple[Cell, Tile]]:
        """Yield every cell with its tile, row by row."""
        for row, marks in enumerate(self.rows):
            for col, mark in enumerate(marks):
                yield Cell(row, col), _TILES[mark]

    def with_tiles(self, changes: Mapping[Cell, Tile]) -> "Grid":
        rows = [list(marks) for marks in self.rows]
        for cell, tile in changes.items():
            rows[cell.row][cell.col] = MARKS[tile]
        return Grid(tuple("".join(marks) for marks in rows))


keep_old_names(Cell, sides="neighbours")
keep_old_names(Grid, changed="with_tiles")
