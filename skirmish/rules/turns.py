"""What a move does to a position."""

from random import Random
from typing import NamedTuple

from mapeditor.rules import Cell
from skirmish.rules import endings
from skirmish.rules.boards import are_neighbours
from skirmish.rules.carrying import Placed, drop_everything, find_return_cell, pick_up
from skirmish.rules.fighting import Roll, build_duel, roll_dice
from skirmish.rules.items import Effect
from skirmish.rules.legal import list_actions, require_action, require_in_play, require_turn, require_walk
from skirmish.rules.moves import Action, Move
from skirmish.rules.positions import Ending, Player, Position
from skirmish.rules.walking import Ways, can_walk


class Outcome(NamedTuple):
    """What a move showed everyone."""

    path: tuple[Cell, ...] = ()
    cost: int = 0
    taken: tuple[Placed, ...] = ()
    dropped: tuple[Placed, ...] = ()
    target: int | None = None
    roll: Roll | None = None
    drank_potion: bool = False
    returned_to: Cell | None = None
    """The target was knocked out, and now stands here."""
    left: Ending | None = None


def apply(position: Position, seat: int, move: Move, generator: Random) -> tuple[Position, Outcome]:
    """Play a move, or raise `IllegalMove`. A turn in which nothing more can be done ends by itself."""
    if move.action is Action.RESIGN:
        return leave(position, seat, Ending.RESIGNED, generator)
    require_turn(position, seat)
    if move.cell is None:
        return _pass_turn(position), Outcome()
    if move.action is Action.WALK:
        position, outcome = walk(position, move.cell, require_walk(position, move.cell))
    else:
        require_action(position, move.action, move.cell)
        position = position._replace(acted=True)
        if move.action is Action.ATTACK:
            position, outcome = _attack(position, position.list_standing()[move.cell], generator)
        else:
            position, outcome = swing_door(position, move.cell), Outcome()
    position = endings.settle_win(position)
    if position.ending or can_walk(position) or list_actions(position):
        return position, outcome
    return _pass_turn(position), outcome


def leave(position: Position, seat: int, reason: Ending, generator: Random) -> tuple[Position, Outcome]:
    """Take off the board a player who resigns or has run out of time. The others play on."""
    require_in_play(position, seat)
    position, dropped = drop_everything(position, seat, generator)
    position = endings.settle_leaving(position.with_player(seat, position.players[seat]._replace(left=reason)), reason)
    if seat == position.turn and not position.ending:
        position = _pass_turn(position)
    return position, Outcome(dropped=tuple(dropped), left=reason)


def count_movement(position: Position, player: Player) -> int:
    """Return the movement points with which a player would begin a turn."""
    ruleset = position.ruleset
    if position.is_burdened(player):
        return ruleset.movement - ruleset.flag_weight  # Boots would double this, and decide the game alone.
    return ruleset.movement + ruleset.boots_movement * player.has(Effect.BOOTS)


def begin_turn(position: Position, seat: int) -> Position:
    ruleset, player = position.ruleset, position.players[seat]
    # A player who healed beside a rival could hold a doorway for good.
    heals = player.has(Effect.CHEST) and not any(
        other.team != player.team and not other.left and are_neighbours(other.cell, player.cell)
        for other in position.players
    )
    health = min(ruleset.health, player.health + ruleset.chest_healing * heals)
    position = position.with_player(seat, player._replace(health=health, on_guard=True))
    return position._replace(turn=seat, movement=count_movement(position, player), walks=ruleset.walks, acted=False)


def _pass_turn(position: Position) -> Position:
    order = position.order
    later = order[order.index(position.turn) + 1 :]
    seat = next(seat for seat in (*later, *order) if not position.players[seat].left)
    if seat in later:
        return begin_turn(position, seat)
    if position.round == position.ruleset.round_limit:
        return endings.settle_limit(position)
    return begin_turn(position._replace(round=position.round + 1), seat)


def walk(position: Position, cell: Cell, ways: Ways) -> tuple[Position, Outcome]:
    path, cost = ways.trace(cell), ways.costs[cell]
    position = position.with_player(position.turn, position.mover._replace(cell=cell))
    position = position._replace(movement=position.movement - cost, walks=position.walks - 1)
    position, taken, dropped = pick_up(position, path)
    return position, Outcome(path=path, cost=cost, taken=tuple(taken), dropped=tuple(dropped))


def swing_door(position: Position, door: Cell) -> Position:
    gain = position.ruleset.key_movement * position.mover.has(Effect.KEY)
    return position._replace(closed=position.closed ^ {door}, movement=position.movement + gain)


def _attack(position: Position, target: int, generator: Random) -> tuple[Position, Outcome]:
    attacker, defender = position.mover, position.players[target]
    roll = roll_dice(build_duel(position, attacker, defender), generator)
    loss, outcome = min(roll.damage, defender.health), Outcome(target=target, roll=roll)
    attacker = attacker._replace(damage=attacker.damage + loss, on_guard=False)
    if loss < defender.health:
        position = position.with_player(target, defender._replace(health=defender.health - loss))
    elif defender.has(Effect.POTION):
        items = list(defender.items)
        items.remove(next(item for item in items if item.effect is Effect.POTION))
        defender = defender._replace(health=position.ruleset.potion_health, items=tuple(items))
        position, outcome = position.with_player(target, defender), outcome._replace(drank_potion=True)
    else:
        attacker = attacker._replace(knockouts=attacker.knockouts + 1)
        position, dropped = drop_everything(position, target, generator)
        cell = find_return_cell(position, target, generator)
        defender = position.players[target]._replace(cell=cell, health=position.ruleset.health, on_guard=True)
        position = position.with_player(target, defender)
        outcome = outcome._replace(dropped=tuple(dropped), returned_to=cell)
    return position.with_player(position.turn, attacker), outcome
