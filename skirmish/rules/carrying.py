"""Picking things up, dropping them, and finding a free cell for what falls."""

from collections.abc import Sequence, Set
from random import Random
from typing import NamedTuple

from mapeditor.rules import Cell
from skirmish.rules.boards import Board
from skirmish.rules.items import Item
from skirmish.rules.positions import Position


class Placed(NamedTuple):
    cell: Cell
    item: Item | None
    """This is None for the flag."""


def pick_up(position: Position, path: Sequence[Cell]) -> tuple[Position, list[Placed], list[Placed]]:
    """Return the position with what the mover takes along a path, then what it took and what it put down.

    With full hands it passes over an item, but trades its oldest for the one on which it stops. The flag is
    lifted only by stopping on it, and that spends the movement points that are left, so nobody snatches it and runs.
    """
    mover, taken, dropped = position.mover, [], []
    for cell in path:
        if cell == position.flag == path[-1]:
            mover, position = mover._replace(has_flag=True), position._replace(flag=None, movement=0)
            taken.append(Placed(cell, None))
        elif (item := position.items.get(cell)) and (len(mover.items) < position.ruleset.hands or cell == path[-1]):
            items, held = dict(position.items), (*mover.items, item)
            del items[cell]
            if len(held) > position.ruleset.hands:
                items[cell], held = held[0], held[1:]
                dropped.append(Placed(cell, items[cell]))
            mover, position = mover._replace(items=held), position._replace(items=items)
            taken.append(Placed(cell, item))
    return (position.with_player(position.turn, mover) if taken else position), taken, dropped


def drop_everything(position: Position, seat: int, generator: Random) -> tuple[Position, list[Placed]]:
    """Put the flag, then the items, on the free cells nearest to a player who is about to leave its own.

    Starts are kept clear for those who return to them, unless the map has no other room.
    """
    player, dropped = position.players[seat], []
    taken, starts = _list_taken(position, seat), {each.start for each in position.players}
    for item in [None] * player.has_flag + [*player.items]:
        free = position.board.ground - taken
        cell = _find_nearest(position.board, player.cell, free - starts or free, generator)
        taken.add(cell)
        dropped.append(Placed(cell, item))
        position = position._replace(items={**position.items, cell: item}) if item else position._replace(flag=cell)
    return position.with_player(seat, player._replace(items=(), has_flag=False)), dropped


def find_return_cell(position: Position, seat: int, generator: Random) -> Cell:
    """Return the start of a player who is knocked out, or the free cell that is nearest to it."""
    free = position.board.ground - _list_taken(position, seat)
    return _find_nearest(position.board, position.players[seat].start, free, generator)


def _list_taken(position: Position, seat: int) -> set[Cell]:
    """Return the cells that have an item, the flag, or a player other than this one."""
    others = (cell for cell, standing in position.list_standing().items() if standing != seat)
    return {*position.items, *others, *([position.flag] if position.flag else [])}


def _find_nearest(board: Board, origin: Cell, cells: Set[Cell], generator: Random) -> Cell:
    """Return the one of `cells` that is the fewest steps from `origin`. Ties are drawn, so no direction is favoured."""
    seen, ring = {origin}, {origin}
    while ring:
        if found := sorted(ring & cells):
            return generator.choice(found)
        ring = {side for cell in ring for side, _ in board.links[cell]} - seen
        seen |= ring
    raise AssertionError("A valid map has a cell of ground for each of its start points and items.")
