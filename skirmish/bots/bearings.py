"""What both bots work out from a position: how far things are, and who is who."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from random import Random
from typing import TypeVar

from mapeditor.rules import Cell
from skirmish.rules import Board, Player, Position, find_walks

T = TypeVar("T")
Distances = Mapping[Cell, float]

# A step counts for a little even on ice, so that a nearer cell always has a smaller distance. Sums of it are exact.
_STEP = 1 / 32


@lru_cache(maxsize=512)
def get_distances(board: Board, target: Cell) -> Distances:
    """Return the movement points from each cell to `target`, as if no door were closed and nobody in the way."""
    return measure_distances(board, target, {})


def measure_distances(board: Board, target: Cell, tolls: Mapping[Cell, float]) -> Distances:
    """Return the movement points from each cell to `target`, with a toll for entering some cells."""
    distances, queue = {target: 0.0}, [(board.prices[target] + _STEP, target)]
    while queue:
        distance, cell = heappop(queue)
        for side, price in board.links[cell]:
            if side not in distances:
                distances[side] = distance
                heappush(queue, (distance + price + _STEP + tolls.get(side, 0), side))
    return distances


def trace_way_home(board: Board, player: Player, generator: Random) -> list[Cell]:
    """Return the cells of one of a player's cheapest ways to its start."""
    distances, cell, way = get_distances(board, player.start), player.cell, []
    while cell != player.start:
        cell = choose_least(board.links[cell], lambda link: distances[link[0]] + link[1], generator)[0]
        way.append(cell)
    return way


def find_reach(position: Position) -> dict[Cell, int]:
    """Return the cost of each cell on which the mover can stand this turn, its own included."""
    return {position.mover.cell: 0, **find_walks(position).costs}


def list_rivals(position: Position) -> list[Player]:
    team = position.mover.team
    return [player for player in position.players if player.team != team and not player.left]


def find_carrier(position: Position) -> Player | None:
    return next((player for player in position.players if player.has_flag), None)


def choose_least(choices: Iterable[T], rate: Callable[[T], float], generator: Random) -> T:
    """Return the choice with the lowest rating. Ties are drawn, so that no direction and no seat is favoured."""
    rated = [(rate(choice), choice) for choice in choices]
    least = min([rating for rating, _ in rated]) + 1e-9
    best = [choice for rating, choice in rated if rating <= least]
    return generator.choice(best) if len(best) > 1 else best[0]
