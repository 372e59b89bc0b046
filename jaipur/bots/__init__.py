"""Bots for Jaipur. Each receives what its seat may know, and nothing else.

    move = choose_move(Level.HARD, rules.build_knowledge(position, seat), Random(), stop=lambda: monotonic() > deadline)

The same knowledge, generator state and number of iterations give the same move.
"""

from collections.abc import Callable
from enum import StrEnum
from random import Random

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
    may_exchange: bool = True,
) -> Move:
    """Return a legal move, never a resignation, for a seat that is to move.

    Only `hard` has a budget. It ends its search after `iterations` (by default, under a second's worth) or as soon as
    `stop()` is true, and always has a move ready. However small the budget, it takes a certain win and avoids a
    certain loss. Without `may_exchange`, the move is no exchange: another kind is always legal.
    """
    if not known.to_move:
        raise ValueError("This seat is not to move.")
    # A process that only names a level, as a web worker does, is spared the memory of NumPy.
    from jaipur.bots.levels import choose_for_level

    return choose_for_level(level, known, generator, iterations, stop, may_exchange)
