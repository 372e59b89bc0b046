"""Bots for Skirmish. Each is given the position, which holds no secret, and a generator that is not the game's dice.

    move = choose_move(Level.HARD, position, Random())

The same position and generator state give the same move. Counts bound the effort, not a clock.
"""

from enum import StrEnum
from random import Random

from skirmish.bots.easy import choose_easy_move
from skirmish.bots.hard import plan_turn
from skirmish.rules import Action, Move, Position, apply

__all__ = ["Level", "choose_move", "plan_moves"]


class Level(StrEnum):
    EASY = "easy"
    HARD = "hard"


def choose_move(level: Level, position: Position, generator: Random) -> Move:
    """Return a legal move, never a resignation, for the player to move."""
    return _think(level, position, generator)[0]


def plan_moves(level: Level, position: Position, generator: Random) -> list[Move]:
    """Return the mover's next moves, up to and including its attack or the move that ends its turn."""
    seat, moves = position.turn, []
    while True:
        for move in _think(level, position, generator):
            moves.append(move)
            if move.action is Action.ATTACK:
                return moves
            # Only an attack rolls dice, so this is the position that the game will reach.
            position, _ = apply(position, seat, move, generator)
            if position.ending or position.turn != seat:
                return moves


def _think(level: Level, position: Position, generator: Random) -> list[Move]:
    if position.ending:
        raise ValueError("The game is over.")
    return plan_turn(position, generator) if level == Level.HARD else [choose_easy_move(position, generator)]
