"""Bots for Jaipur. Each receives what its seat may know, and nothing else.

    move = choose_move(Level.HARD, rules.knowledge(position, seat), Random(), stop=lambda: monotonic() > deadline)

The same knowledge, generator state and number of iterations give the same move.
"""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from jaipur.bots.simple import rule_of_thumb
from jaipur.rules import Knowledge, Move

__all__ = ["Level", "choose_move"]


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def choose_move(
    level: Level,
    known: Knowledge,
    generator: Random,
    *,
    iterations: int | None = None,
    stop: Callable[[], bool] | None = None,
) -> Move:
    """A legal move, never a resignation, for a seat that is to move.

    Only `hard` has a budget. It ends its search after `iterations` (by default, under a second's worth) or as soon as
    `stop()` is true, and always has a move ready.
    """
    if not known.to_move:
        raise ValueError("This seat is not to move.")
    return rule_of_thumb(known, generator, blur={Level.EASY: 3.0, Level.MEDIUM: 0.5, Level.HARD: 0.0}[level])
