"""The hard bot tries out whole turns: a walk to pick something up, a walk to an action, the action, and a last walk."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from mapeditor.rules import Cell
from skirmish.bots.bearings import choose_least, find_reach
from skirmish.bots.judging import Judge, rate_items
from skirmish.rules import END, Action, Move, Position, find_walks
from skirmish.rules.turns import swing_door, walk

_DOORS_TRIED = {Action.OPEN: 8, Action.CLOSE: 3}
_STANDS_TRIED = 2
# Of two plans that are as good, the shorter is played. A closed door must be opened again some day.
_EFFORT = 0.01
_CLOSING = 0.2


class _Plan(NamedTuple):
    moves: tuple[Move, ...]
    position: Position
    gain: float = 0
    struck: Cell | None = None
    knockout: float = 0

    def walk_to(self, cell: Cell) -> "_Plan":
        if cell == self.position.mover.cell:
            return self
        after, _ = walk(self.position, cell, find_walks(self.position))
        return self._replace(moves=(*self.moves, Move(Action.WALK, cell)), position=after)


def plan_turn(position: Position, generator: Random) -> list[Move]:
    """Return the best moves for the rest of the turn. Those after an attack are worth planning again."""
    judge = Judge(position, generator)
    endings = [
        _finish(plan, judge, generator)
        for opening in _list_openings(position, judge)
        for plan in _list_actions(opening, judge, generator)
    ]
    return choose_least(endings, lambda ending: -ending[0], generator)[1]


def _list_openings(position: Position, judge: Judge) -> Iterator[_Plan]:
    plan, ways = _Plan((), position), find_walks(position)
    yield plan
    for cell in [position.flag, *judge.items]:
        if cell and cell in ways.costs:
            yield plan.walk_to(cell)


def _list_actions(opening: _Plan, judge: Judge, generator: Random) -> Iterator[_Plan]:
    yield opening
    if not opening.position.acted:
        yield from _list_attacks(opening, judge, generator)
        yield from _list_doors(opening, judge, generator)


def _list_attacks(opening: _Plan, judge: Judge, generator: Random) -> Iterator[_Plan]:
    position, board, reach = opening.position, opening.position.board, find_reach(opening.position)
    for rival in judge.rivals:
        stands = [side for side, _ in board.links[rival.cell] if side in reach]
        stands.sort(key=lambda cell: (cell in board.ice, reach[cell], generator.random()))
        for stand in stands[: None if rival.has_flag else _STANDS_TRIED]:
            plan = opening.walk_to(stand)
            gain, knockout = judge.rate_attack(plan.position, rival)
            after = plan.position.with_player(position.turn, plan.position.mover._replace(on_guard=False))
            yield _Plan((*plan.moves, Move(Action.ATTACK, rival.cell)), after, gain, rival.cell, knockout)


def _list_doors(opening: _Plan, judge: Judge, generator: Random) -> Iterator[_Plan]:
    position, board, reach = opening.position, opening.position.board, find_reach(opening.position)
    for action, doors in [(Action.OPEN, position.closed), (Action.CLOSE, board.doors - position.closed - judge.others)]:
        pairs = [(door, side) for door in sorted(doors) for side, _ in board.links[door] if side in reach]
        pairs.sort(key=lambda pair: (reach[pair[1]], generator.random()))
        for door, side in pairs[: _DOORS_TRIED[action]]:
            plan = opening.walk_to(side)
            gain = judge.rate_opening(plan.position, door) if action is Action.OPEN else -_CLOSING
            yield _Plan((*plan.moves, Move(action, door)), swing_door(plan.position, door), gain)


def _finish(plan: _Plan, judge: Judge, generator: Random) -> tuple[float, list[Move]]:
    """Add the best last walk to a plan, and return its value with its moves."""
    here, cells = plan.position.mover.cell, list(find_reach(plan.position))
    values = dict(zip(cells, judge.rate_cells(plan.position, cells, plan.struck, plan.knockout), strict=True))
    values[here] += _EFFORT
    # Stopping on an item can force a trade for the worse. What an item would add is already in its cell's value.
    held = rate_items(plan.position.mover.items)
    for cell in values.keys() & plan.position.items:
        values[cell] -= max(0, held - rate_items(plan.walk_to(cell).position.mover.items))
    cell = choose_least(cells, lambda cell: -values[cell], generator)
    last = [] if cell == here else [Move(Action.WALK, cell)]
    return plan.gain + values[cell] - _EFFORT * len(plan.moves), [*plan.moves, *last, END]
