"""How the hard bot values the end of a turn. Every value is in points of health."""

from collections.abc import Sequence
from functools import cache
from random import Random

from mapeditor.rules import Cell
from skirmish.bots.bearings import (
    Distances,
    find_carrier,
    get_distances,
    list_rivals,
    measure_distances,
    trace_way_home,
)
from skirmish.rules import Effect, Item, Player, Position
from skirmish.rules.fighting import Duel, build_duel, compute_duel_odds
from skirmish.rules.turns import count_movement
from skirmish.rules.walking import find_ways

WIN = 1000.0

_WORTHS = {
    Effect.SWORD: 6.0,
    Effect.SHIELD: 6.0,
    Effect.GEM: 5.8,
    Effect.POTION: 5.0,
    Effect.CHEST: 6.5,
    Effect.BOOTS: 3.0,
    Effect.KEY: 0.5,
}
_KNOCKOUT = 6.0
# The worth of lifting the flag is drawn from this range, so that the bot sometimes strikes or opens a door first.
_FLAG = (0.0, 12.0)
# A blow at the flag's carrier counts this many times.
_CARRIER = 2.5
# These are the values of one movement point less to go.
_TO_RIVAL, _TO_FLAG, _TO_HOME = 0.3, 0.8, 1.5
# A blow that is taken counts for less than one that is given, since it brings the rival within reach.
_CAUTION = 0.5
# A player in the way is worth a detour of this many movement points.
_BLOCKER = 5
_OPENING = 1.0
_ITEMS_WEIGHED = 4
_WAY_WEIGHED = 12


class Judge:
    """It values the positions that the mover can reach from one position, in which nobody else has moved."""

    def __init__(self, position: Position, generator: Random) -> None:
        self.position, self.rivals, self.carrier = position, list_rivals(position), find_carrier(position)
        # Caution fades, so that two careful bots do not circle each other until the limit.
        self.caution = _CAUTION * min(1, max(0, 2 - 4 * position.round / position.ruleset.round_limit))
        self.others = {cell for cell, seat in position.list_standing().items() if seat != position.turn}
        self.tolls = dict.fromkeys(position.closed, 1) | dict.fromkeys(self.others, _BLOCKER)
        self.obstruction = self._measure_obstruction(generator)
        self.items = sorted(
            position.items.keys() - self.others, key=lambda cell: (self._rank(cell), generator.random())
        )
        del self.items[_ITEMS_WEIGHED:]
        self.hopes = {cell: self._measure_hope(cell, generator) for cell in self.items}
        self.flag_worth = generator.uniform(*_FLAG) if position.flag else 0
        self._distances: dict[Cell, Distances] = {}
        self._threats: dict[tuple[frozenset[Cell], Cell], tuple[dict[Cell, Cell], float]] = {}
        self._progress: dict[object, dict[Cell, float]] = {}

    def rate_attack(self, position: Position, rival: Player) -> tuple[float, float]:
        """Return what an attack is worth on average, and the chance that it knocks the rival out."""
        damage, knockout = _weigh(build_duel(position, position.mover, rival), rival.health, rival.has(Effect.POTION))
        return self._rate_blow(position.mover, rival, damage, knockout), knockout

    def rate_cells(
        self, position: Position, cells: Sequence[Cell], struck: Cell | None, knockout: float
    ) -> list[float]:
        """Return the value of ending the turn on each cell. The rival on `struck` may be gone by then."""
        mover = position.mover
        progress = self._progress.setdefault(
            (mover.items, mover.has_flag, mover.on_guard, *map(position.items.get, self.items)), {}
        )
        if new := [cell for cell in cells if cell not in progress]:
            progress.update(zip(new, self._rate_progress(position, new), strict=True))
        held = rate_items(mover.items)
        values = [held + progress[cell] for cell in cells]
        for rival in self.rivals if self.caution else ():
            threats, share = self._find_threats(position, rival)
            weight = self.caution * (1 if mover.has_flag else share) * (1 - knockout if rival.cell == struck else 1)
            losses: dict[tuple[bool, bool], float] = {}
            for index, cell in enumerate(cells):
                if stand := threats.get(cell):
                    footing = stand in position.board.ice, cell in position.board.ice
                    if footing not in losses:
                        duel = build_duel(position, rival._replace(cell=stand), mover._replace(cell=cell))
                        odds = _weigh(duel, mover.health, mover.has(Effect.POTION))
                        losses[footing] = weight * self._rate_blow(rival, mover, *odds)
                    values[index] -= losses[footing]
        return values

    def _rate_blow(self, attacker: Player, defender: Player, damage: float, knockout: float) -> float:
        position = self.position
        if position.has_teams:
            return (damage + knockout * _KNOCKOUT) * (_CARRIER if defender.has_flag else 1)
        decides = attacker.knockouts + 1 == position.ruleset.knockouts_to_win
        return damage + knockout * (_KNOCKOUT * (1 + decides) + rate_items(defender.items) / 2)

    def _rate_progress(self, position: Position, cells: Sequence[Cell]) -> list[float]:
        """Value each cell by how near it is to the mover's aim, by way of an item if that is worth the detour."""
        mover = position.mover
        if mover.has_flag:
            home = self._get_distances(mover.start)
            origin = home[self.position.flag or self.position.mover.cell]
            return [
                WIN if cell == mover.start else self.flag_worth + _TO_HOME * (origin - home[cell]) for cell in cells
            ]
        slope, aims = self._list_aims(position)
        # After an attack it backs off as far as it can return from, so that the rival must spend its walk to reply.
        back = 0 if mover.on_guard or position.has_teams else count_movement(position, mover) + 1.5

        def rate(cell: Cell) -> float:
            return max([base - slope * max(way[cell] - back, (back - way[cell]) / 10) for base, way in aims])

        values = [rate(cell) for cell in cells]
        for cell in self.items:
            if (item := position.items.get(cell)) and (gain := _rate_gain(position, item)) > 0:
                base, way = rate(cell) + self.hopes[cell] * gain, get_distances(position.board, cell)
                values = [max(value, base - slope * way[each]) for each, value in zip(cells, values, strict=True)]
        return [value + self.obstruction.get(cell, 0) for cell, value in zip(cells, values, strict=True)]

    def _list_aims(self, position: Position) -> tuple[float, list[tuple[float, Distances]]]:
        """Return the value of one movement point, and each aim's own value with the distances to it."""
        board, carrier = position.board, self.carrier
        if position.flag:
            return _TO_FLAG, [(0, self._get_distances(position.flag))]
        if carrier and carrier.team != position.mover.team:
            return _TO_FLAG, [(0, self._get_distances(carrier.cell))]
        near = get_distances(board, carrier.cell) if carrier else None
        return _TO_RIVAL, [
            (-_TO_RIVAL * (2 * near[rival.cell] if near else rival.health / 2), get_distances(board, rival.cell))
            for rival in self.rivals
        ]

    def _get_distances(self, target: Cell) -> Distances:
        if target not in self._distances:
            self._distances[target] = measure_distances(self.position.board, target, self.tolls)
        return self._distances[target]

    def _measure_obstruction(self, generator: Random) -> dict[Cell, float]:
        """Value the cells on which the mover would delay the flag's carrier: a rival's delay is a gain."""
        position, carrier = self.position, self.carrier
        if not carrier or carrier is position.mover:
            return {}
        board, points = position.board, 2 * len(position.board.links)
        way = trace_way_home(board, carrier, generator)
        cost = sum(board.prices[cell] for cell in way)
        delays = {
            cell: find_ways(board, carrier.cell, points, frozenset([cell])).costs.get(carrier.start, points) - cost
            for cell in {*way[:_WAY_WEIGHED], carrier.start}
        }
        # Nothing matters more than the last cells, when the carrier could be home on its next turn.
        weight = (4 if cost <= count_movement(position, carrier) else 1) * (
            -1 if carrier.team == position.mover.team else 1
        )
        return {cell: weight * min(delay, _BLOCKER) for cell, delay in delays.items()}

    def _measure_hope(self, cell: Cell, generator: Random) -> float:
        """Return the share of an item's worth that counts before it is picked up. Chance varies the bot's openings."""
        position, distances = self.position, get_distances(self.position.board, cell)
        takers = [rival for rival in self.rivals if len(rival.items) < position.ruleset.hands]
        contested = any(distances[rival.cell] < distances[position.mover.cell] - position.movement for rival in takers)
        return generator.uniform(0.5, 0.95) / (3 if contested else 1)

    def _rank(self, cell: Cell) -> float:
        position = self.position
        distance = get_distances(position.board, position.mover.cell)[cell]
        return _TO_RIVAL * distance - _rate_gain(position, position.items[cell])

    def _find_threats(self, position: Position, rival: Player) -> tuple[dict[Cell, Cell], float]:
        """Return the cells that a rival threatens, each with its best stand, and the mover's share of the risk.

        A closed door stops the rival, since opening one would take its action.
        """
        key, board = (position.closed, rival.cell), position.board
        if key not in self._threats:
            ways = find_ways(board, rival.cell, count_movement(position, rival), position.closed | self.others)
            stands = sorted([rival.cell, *ways.costs], key=lambda cell: cell not in board.ice)
            threats = {side: stand for stand in stands for side, _ in board.links[stand]}
            prey = [each for each in self.position.players if each.team != rival.team and each.cell in self.others]
            self._threats[key] = threats, 1 / (1 + sum(each.cell in threats for each in prey))
        return self._threats[key]

    def rate_opening(self, position: Position, door: Cell) -> float:
        """Return what it is worth that a door next to the mover is open, which is something if its way goes there."""
        here, there = self._rate_progress(position, [position.mover.cell, door])
        return _OPENING if there > here else 0


def rate_items(items: Sequence[Item]) -> float:
    effects = [item.effect for item in items]
    return sum(
        _WORTHS[each] for index, each in enumerate(effects) if each is Effect.POTION or each not in effects[:index]
    )


def _rate_gain(position: Position, item: Item) -> float:
    held = position.mover.items
    return rate_items((*held, item)[-position.ruleset.hands :]) - rate_items(held)


@cache
def _weigh(duel: Duel, health: int, has_potion: bool) -> tuple[float, float]:
    odds = compute_duel_odds(duel, health, has_potion)
    return float(odds.damage), float(odds.knockout)
