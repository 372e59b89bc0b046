"""The easy bot heads straight for its nearest goal, and never asks what its rivals will do next."""

from random import Random

from mapeditor.rules import Cell
from skirmish.bots.bearings import (
    choose_least,
    find_carrier,
    find_reach,
    get_distances,
    list_rivals,
    trace_way_home,
)
from skirmish.rules import END, Action, Move, Player, Position, find_walks
from skirmish.rules.boards import are_neighbours

_STRAYING = 0.3
# With a flag to run for, an item must be this many times nearer than the flag to be worth fetching.
_FLAG_PULL = 3
_OUT_OF_THE_WAY = 1000


def choose_easy_move(position: Position, generator: Random, straying: float = _STRAYING) -> Move:
    """Play as `choose_direct_move` does, but begin a share of the turns with a walk to anywhere."""
    begins = position.walks == position.ruleset.walks and not position.acted
    if begins and generator.random() < straying and (cells := sorted(find_walks(position).costs)):
        return Move(Action.WALK, generator.choice(cells))
    return choose_direct_move(position, generator)


def choose_direct_move(position: Position, generator: Random) -> Move:
    mover, rivals, reach = position.mover, list_rivals(position), find_reach(position)
    carrier = find_carrier(position)
    goal = _choose_goal(position, rivals, carrier, generator)
    if goal in reach:
        return Move(Action.WALK, goal)
    distances, links = get_distances(position.board, goal), position.board.links
    if quarry := [rival for rival in rivals if rival.cell == goal]:
        attack = _find_attack(position, quarry, reach, generator)
    else:
        # It strikes in passing, unless it will need its action for a door.
        ahead = (door for door in position.closed if distances[door] < distances[mover.cell])
        needs_action = any(side in reach for door in ahead for side, _ in links[door])
        attack = None if needs_action else _find_attack(position, rivals, {mover.cell: 0}, generator)
    if attack:
        return attack
    if carrier and carrier.team != mover.team and (post := _find_post(position, carrier, reach, generator)):
        return END if post == mover.cell else Move(Action.WALK, post)
    if carrier and carrier is not mover and carrier.team == mover.team:
        way = enumerate(trace_way_home(position.board, carrier, generator))
        distances = {**distances, **{cell: _OUT_OF_THE_WAY - step for step, cell in way}}
        distances[carrier.start] = 2 * _OUT_OF_THE_WAY
    cell = choose_least(reach, distances.__getitem__, generator)
    if distances[cell] < distances[mover.cell] and not (position.acted and are_neighbours(mover.cell, goal)):
        return Move(Action.WALK, cell)
    sides = (side for side, _ in links[mover.cell])
    doors = [side for side in sides if side in position.closed and distances[side] < distances[mover.cell]]
    if doors and not position.acted:
        return Move(Action.OPEN, generator.choice(doors))
    return _find_attack(position, rivals, {mover.cell: 0}, generator) or END


def _choose_goal(position: Position, rivals: list[Player], carrier: Player | None, generator: Random) -> Cell:
    mover = position.mover
    if carrier is mover:
        return mover.start
    if carrier and carrier.team != mover.team:
        return carrier.cell
    distances = get_distances(position.board, mover.cell)
    if position.flag:
        goals = {position.flag: distances[position.flag] / _FLAG_PULL}
    else:
        # An escort goes for whoever is nearest to the flag. Of two rivals about as near, the weaker is chosen.
        near = get_distances(position.board, carrier.cell) if carrier else distances
        goals = {rival.cell: near[rival.cell] + rival.health / 4 for rival in rivals}
    if len(mover.items) < position.ruleset.hands:
        held = {item.effect for item in mover.items}
        standing = position.list_standing()
        goals |= {
            cell: distances[cell] + 1
            for cell, item in position.items.items()
            if item.effect not in held and cell not in standing
        }
    return choose_least(goals, goals.__getitem__, generator)


def _find_post(position: Position, carrier: Player, reach: dict[Cell, int], generator: Random) -> Cell | None:
    """Return a cell within reach that bars a rival's way home with the flag: a doorway, or its start."""
    way = trace_way_home(position.board, carrier, generator)
    return next(
        (cell for cell in way if cell in reach and (cell in position.board.doors or cell == carrier.start)), None
    )


def _find_attack(position: Position, rivals: list[Player], reach: dict[Cell, int], generator: Random) -> Move | None:
    """Return an attack, or the walk that comes before it, from firm ground if there is any."""
    board = position.board
    stands = [(side, rival) for rival in rivals for side, _ in board.links[rival.cell] if side in reach]
    if position.acted or not stands:
        return None
    here = position.mover.cell

    def rate(stand: tuple[Cell, Player]) -> float:
        cell, rival = stand
        return 100 * (cell in board.ice) + reach[cell] + (cell != here) + rival.health / 100

    cell, rival = choose_least(stands, rate, generator)
    return Move(Action.ATTACK, rival.cell) if cell == here else Move(Action.WALK, cell)
