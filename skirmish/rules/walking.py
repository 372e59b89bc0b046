"""Where a player can walk, and by which way."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from mapeditor.rules import Cell
from skirmish.rules.boards import Board
from skirmish.rules.positions import Position


class Ways(NamedTuple):
    """The cheapest ways from one cell. Of two that cost the same, the one with fewer steps is taken."""

    costs: Mapping[Cell, int]
    previous: Mapping[Cell, Cell]

    def trace(self, cell: Cell) -> tuple[Cell, ...]:
        """Return the cells that are entered on the way to `cell`, which is the last of them."""
        path = []
        while cell in self.previous:
            path.append(cell)
            cell = self.previous[cell]
        return tuple(reversed(path))


# A walk is searched for when it is chosen, and again when it is played.
@lru_cache(maxsize=32)
def find_ways(board: Board, origin: Cell, points: int, blocked: frozenset[Cell]) -> Ways:
    """Return the ways to every other cell that `points` can pay for."""
    # A cell costs the same from every side, so the first way found to it is already the best.
    links, costs, previous, queue = board.links, {origin: 0}, {}, [(0, 0, origin)]
    while queue:
        cost, steps, cell = heappop(queue)
        for side, price in links[cell]:
            if side not in costs and cost + price <= points and side not in blocked:
                costs[side], previous[side] = cost + price, cell
                heappush(queue, (cost + price, steps + 1, side))
    del costs[origin]
    return Ways(costs, previous)


def find_walks(position: Position) -> Ways:
    """Return the walks that the player to move can take now."""
    if not position.walks:
        return Ways({}, {})
    return find_ways(position.board, position.mover.cell, position.movement, list_blocked(position))


def can_walk(position: Position) -> bool:
    blocked, sides = list_blocked(position), position.board.links[position.mover.cell]
    return position.walks > 0 and any(price <= position.movement and side not in blocked for side, price in sides)


def list_blocked(position: Position) -> frozenset[Cell]:
    return position.closed.union(position.list_standing())
