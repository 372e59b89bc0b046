"""What a thinker's process runs for Jaipur. It stands outside `bots`, which reads no clock."""

import time
from functools import cache
from random import Random

from jaipur import rules
from jaipur.bots import Level, choose_move


def choose_move_within(
    seconds: float, level: Level, known: rules.Knowledge, seed: str, may_exchange: bool = True
) -> rules.Move:
    _load_tables()
    deadline = time.monotonic() + seconds
    return choose_move(level, known, Random(seed), stop=lambda: time.monotonic() > deadline, may_exchange=may_exchange)


@cache
def _load_tables() -> None:
    """Play a first move, so that loading takes none of a bot's time."""
    choose_move(Level.HARD, rules.build_knowledge(rules.deal(Random(0)), 0), Random(0), stop=lambda: True)
