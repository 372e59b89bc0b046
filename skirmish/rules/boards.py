"""The part of a map that no move changes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from mapeditor.rules import DOORS, GROUND, Cell, Grid, Tile
from mapeditor.rules.measuring import ENTRY_COSTS


class Board(NamedTuple):
    grid: Grid
    """Its doors are as the map has them. A position says which are closed now."""
    links: Mapping[Cell, tuple[tuple[Cell, int], ...]]
    """Each cell that is not a wall has the sides that are not walls, with the cost of entering them."""
    prices: Mapping[Cell, int]
    ground: frozenset[Cell]
    ice: frozenset[Cell]
    doors: frozenset[Cell]

    def __hash__(self) -> int:
        return hash(self.grid)


@lru_cache(maxsize=64)
def build_board(grid: Grid) -> Board:
    tiles = {cell: tile for cell, tile in grid.tiles() if tile is not Tile.WALL}
    return Board(
        grid=grid,
        links={
            cell: tuple((side, ENTRY_COSTS[tiles[side]]) for side in cell.neighbours() if side in tiles)
            for cell in tiles
        },
        prices={cell: ENTRY_COSTS[tile] for cell, tile in tiles.items()},
        ground=frozenset(cell for cell, tile in tiles.items() if tile in GROUND),
        ice=frozenset(cell for cell, tile in tiles.items() if tile is Tile.ICE),
        doors=frozenset(cell for cell, tile in tiles.items() if tile in DOORS),
    )


def are_neighbours(first: Cell, second: Cell) -> bool:
    return abs(first.row - second.row) + abs(first.col - second.col) == 1
