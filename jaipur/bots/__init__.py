"""Bots for Jaipur. Each receives what its seat may know, and nothing else.

    move = choose_move(Level.HARD, rules.build_knowledge(position, seat), Random(), stop=lambda: monotonic() > deadline)

The same knowledge, generator state and number of iterations give the same move.
"""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from jaipur.bots.evaluation import load_evaluation
from jaipur.bots.search import Plan, search
from jaipur.bots.simple import MAX_EXCHANGES_IN_A_ROW, choose_easy_move
from jaipur.rules import Knowledge, Move

__all__ = ["Level", "choose_move"]


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


_PLANS = {
    Level.MEDIUM: Plan(moves=5, turns=1, worlds=32, iterations=1),
    Level.HARD: Plan(moves=6, turns=2, worlds=48, iterations=8),
}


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
    `stop()` is true, and always has a move ready. Without `may_exchange`, the move is no exchange: another kind is
    always legal.
    """
    if not known.to_move:
        raise ValueError("This seat is not to move.")
    if not may_exchange:
        known = known._replace(exchanges_in_a_row=MAX_EXCHANGES_IN_A_ROW)
    if level == Level.EASY:
        return choose_easy_move(known, generator)
    plan = _PLANS[level]
    if level == Level.MEDIUM:
        known, stop = known._replace(opponent=known.opponent._replace(seen=())), None
    elif iterations is not None:
        plan = plan._replace(iterations=iterations)
    return search(known, generator, load_evaluation(level), plan, stop or (lambda: False))
