"""Fairness: how evenly a map treats its start points. The measure is advice, and never makes a map invalid."""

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
    """The measures of one start point. A start point that is not on ground has the defaults."""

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
    """Measure the map's fairness, or return None unless it has two start points on ground and one region."""
    grid = game_map.grid
    start_counts = Counter(start for start in game_map.starts if grid.get(start) in GROUND)
    if start_counts.total() < 2 or len(Bitboards(grid).find_regions()) != 1:
        return None
    entry_costs = {cell: ENTRY_COSTS[tile] for cell, tile in grid.tiles() if tile is not Tile.WALL}
    links = {
        cell: [(side, entry_costs[side]) for side in cell.neighbours() if side in entry_costs] for cell in entry_costs
    }
    costs_by_start = {start: _compute_costs(start, links) for start in start_counts}

    cheapest, owners = {}, {}
    for cell in links:
        cheapest[cell] = least = min(costs[cell] for costs in costs_by_start.values())
        first, *tied = (start for start, costs in costs_by_start.items() if costs[cell] == least)
        if not tied and start_counts[first] == 1:
            owners[cell] = first

    territories = Counter(owners.values())
    items, flags = [item.cell for item in game_map.items], [flag.cell for flag in game_map.flags]
    standings = {
        start: Standing(
            territory=territories[start],
            nearest_item=_find_lowest_cost(costs, items),
            nearest_rival=_find_lowest_cost(
                costs, (rival for rival in start_counts if rival != start or start_counts[start] > 1)
            ),
            flag=_find_lowest_cost(costs, flags),
        )
        for start, costs in costs_by_start.items()
    }
    indexes = {start: index for index, start in enumerate(game_map.starts)}
    return Fairness(
        starts=tuple(standings.get(start, Standing()) for start in game_map.starts),
        balance=fmean(
            _measure_evenness(measure) for measure in zip(*standings.values(), strict=True) if None not in measure
        ),
        owners=_build_matrix({cell: indexes[start] for cell, start in owners.items()}, grid.size),
        costs=_build_matrix(cheapest, grid.size),
        chokepoints=_find_chokepoints(links),
    )


def _compute_costs(start: Cell, links: _Links) -> dict[Cell, int]:
    # A cell costs the same from every side, so the first way found to it is already the cheapest.
    costs, queue = {start: 0}, [(0, start)]
    while queue:
        cost, cell = heappop(queue)
        for side, step in links[cell]:
            if side not in costs:
                costs[side] = cost + step
                heappush(queue, (cost + step, side))
    return costs


def _find_lowest_cost(costs: dict[Cell, int], cells: Iterable[Cell]) -> int | None:
    return min((costs[cell] for cell in cells if cell in costs), default=None)


def _measure_evenness(measure: Sequence[int]) -> float:
    return min(measure) / max(measure) if max(measure) else 1.0


def _build_matrix(values: dict[Cell, int], size: int) -> Matrix:
    return tuple(tuple(values.get(Cell(row, col)) for col in range(size)) for row in range(size))


def _find_chokepoints(links: _Links) -> tuple[Cell, ...]:
    """Find the articulation points. The depth-first search does not recurse, since a corridor may be 400 cells long."""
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
