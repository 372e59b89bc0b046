"""How evenly a map treats its start points. It advises, and never makes a map invalid."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from statistics import fmean
from typing import NamedTuple

from mapeditor.rules.bitboards import Bitboards
from mapeditor.rules.grid import GROUND, Cell, Tile
from mapeditor.rules.maps import GameMap

ENTRY_COSTS = {Tile.ICE: 0, Tile.FLOOR: 1, Tile.DOOR: 1, Tile.OPEN_DOOR: 1, Tile.WATER: 2}

Matrix = tuple[tuple[int | None, ...], ...]
_Links = dict[Cell, list[tuple[Cell, int]]]


class Standing(NamedTuple):
    """What one start point enjoys. A start point that is not on ground has the defaults."""

    territory: int = 0
    nearest_item: int | None = None
    nearest_rival: int | None = None
    flag: int | None = None


@dataclass(frozen=True, slots=True)
class Fairness:
    """`owners` gives each cell's start, as an index into `starts`, and `costs` its cost from the nearest start."""

    starts: tuple[Standing, ...]
    balance: float
    owners: Matrix
    costs: Matrix
    chokepoints: tuple[Cell, ...]


def measure_fairness(game_map: GameMap) -> Fairness | None:
    """None until the map has two start points on ground and one region."""
    grid = game_map.grid
    placed = Counter(start for start in game_map.starts if grid.get(start) in GROUND)
    if placed.total() < 2 or len(Bitboards(grid).regions()) != 1:
        return None
    entry = {cell: ENTRY_COSTS[tile] for cell, tile in grid.tiles() if tile is not Tile.WALL}
    links = {cell: [(side, entry[side]) for side in cell.neighbours() if side in entry] for cell in entry}
    reach = {start: _costs_from(start, links) for start in placed}

    cheapest, owners = {}, {}
    for cell in links:
        cheapest[cell] = least = min(costs[cell] for costs in reach.values())
        first, *tied = (start for start, costs in reach.items() if costs[cell] == least)
        if not tied and placed[first] == 1:
            owners[cell] = first

    territories = Counter(owners.values())
    items, flags = [item.cell for item in game_map.items], [flag.cell for flag in game_map.flags]
    standings = {
        start: Standing(
            territory=territories[start],
            nearest_item=_nearest(costs, items),
            nearest_rival=_nearest(costs, (rival for rival in placed if rival != start or placed[start] > 1)),
            flag=_nearest(costs, flags),
        )
        for start, costs in reach.items()
    }
    indexes = {start: index for index, start in enumerate(game_map.starts)}
    return Fairness(
        starts=tuple(standings.get(start, Standing()) for start in game_map.starts),
        balance=fmean(_evenness(measure) for measure in zip(*standings.values(), strict=True) if None not in measure),
        owners=_matrix({cell: indexes[start] for cell, start in owners.items()}, grid.size),
        costs=_matrix(cheapest, grid.size),
        chokepoints=_chokepoints(links),
    )


def _costs_from(start: Cell, links: _Links) -> dict[Cell, int]:
    # A cell costs the same from every side, so the first way found to it is already the cheapest.
    costs, queue = {start: 0}, [(0, start)]
    while queue:
        cost, cell = heappop(queue)
        for side, step in links[cell]:
            if side not in costs:
                costs[side] = cost + step
                heappush(queue, (cost + step, side))
    return costs


def _nearest(costs: dict[Cell, int], cells: Iterable[Cell]) -> int | None:
    return min((costs[cell] for cell in cells if cell in costs), default=None)


def _evenness(measure: Sequence[int]) -> float:
    return min(measure) / max(measure) if max(measure) else 1.0


def _matrix(values: dict[Cell, int], size: int) -> Matrix:
    return tuple(tuple(values.get(Cell(row, col)) for col in range(size)) for row in range(size))


def _chokepoints(links: _Links) -> tuple[Cell, ...]:
    """Articulation points by depth-first search, with a stack of its own since a corridor may be 400 cells long."""
    root = next(iter(links))
    order, lowest = {root: 0}, {root: 0}
    splits: Counter[Cell] = Counter()
    stack = [(root, iter(links[root]))]
    while stack:
        cell, sides = stack[-1]
        for side, _ in sides:
            if side not in order:
                order[side] = lowest[side] = len(order)
                stack.append((side, iter(links[side])))
                break
            lowest[cell] = min(lowest[cell], order[side])
        else:
            stack.pop()
            if stack:
                parent = stack[-1][0]
                lowest[parent] = min(lowest[parent], lowest[cell])
                splits[parent] += lowest[cell] >= order[parent]
    return tuple(sorted(cell for cell, count in splits.items() if count > (cell == root)))
