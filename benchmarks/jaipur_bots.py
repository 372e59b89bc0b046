"""Jaipur: the speed of the rules, and how well and how fast each bot plays.

Searches are bounded by iterations, so the win rates do not depend on the machine's load.
"""

import gc
from collections.abc import Iterator
from functools import partial
from math import inf
from random import Random
from statistics import fmean, quantiles

import numpy as np

from benchmarks.report import Figure, seconds
from core.thinking import think
from jaipur import rules
from jaipur.bots import Level, arena
from jaipur.bots import tables as t
from jaipur.thinking import choose_move_within

PLAYOUTS = 1000
# Each row has the contender, its opponent, the number of games, and the least win rate in percent.
MATCHUPS = [
    ("easy", "random", 1000, None),
    ("easy", "greedy", 1000, None),
    ("medium", "random", 1000, 99),
    ("medium", "greedy", 1000, 60),
    ("medium", "easy", 400, None),
    ("hard", "medium", 200, 70),
]
# Each row has the level, how many of its positions are timed, and the most milliseconds allowed.
TIMED = [(Level.MEDIUM, 20_000, 50), (Level.HARD, 2000, 1000)]


class RecordingContender:
    """A contender, and the positions that it was asked to play."""

    def __init__(self, name: str) -> None:
        self.choose = arena.get_contender(name)
        self.positions: list[rules.Knowledge] = []

    def __call__(self, known: rules.Knowledge, generator: Random) -> rules.Move:
        self.positions.append(known)
        return self.choose(known, generator)


def measure() -> Iterator[Figure]:
    yield from measure_playouts()
    bots = {name: RecordingContender(name) for name in arena.CONTENDERS}
    for first, second, games, least in MATCHUPS:
        result = arena.compute_standing(list(arena.play_paired_games(bots[first], bots[second], games // 2)))
        yield Figure(
            f"Jaipur: {first} against {second}",
            100 * result.rate,
            "% won",
            at_least=least,
            detail=f"{games:,} games; 95% interval {result.low:.1%} to {result.high:.1%}; {result.margin:+.1f} points",
        )
    for level, count, most in TIMED:
        times = time_moves(level, Random(0).sample(bots[level].positions, count))
        p99 = quantiles(times, n=100, method="inclusive")[-1]
        yield Figure(
            f"Jaipur: slowest move of {level}",
            max(times),
            "ms",
            at_most=most,
            detail=f"{count:,} positions; mean {fmean(times):.1f} ms, p99 {p99:.1f} ms",
        )


def time_moves(level: Level, positions: list[rules.Knowledge]) -> list[float]:
    """Return the milliseconds that each move takes, in the server's own pool and with no deadline."""
    questions = [
        partial(think, choose_move_within, inf, level, known, str(seed), seconds=60)
        for seed, known in enumerate(positions)
    ]
    questions[0]()  # This starts the process.
    gc.freeze()  # Otherwise a garbage collection of this whole process would be timed as a move.
    return [1000 * seconds(question) for question in questions]


def measure_playouts() -> Iterator[Figure]:
    """Time whole rounds, with each move drawn evenly from all the legal ones, exchanges included."""
    generator = Random("playouts")
    deals = [rules.deal(generator) for _ in range(PLAYOUTS)]
    one_by_one = seconds(
        lambda: [arena.play_round(deal, (choose_any_move, choose_any_move), generator) for deal in deals]
    )
    play_batch(deals[:1])
    together = seconds(lambda: play_batch(deals))
    yield Figure(
        "Jaipur: random playouts, the bots' engine",
        PLAYOUTS / together,
        "a second",
        at_least=1000,
        detail=f"{PLAYOUTS:,} rounds at once, with every legal exchange",
    )
    yield Figure(
        "Jaipur: random playouts, the server's rules",
        PLAYOUTS / one_by_one,
        "a second",
        detail="the same deals, one at a time, with each move checked",
    )


def choose_any_move(known: rules.Knowledge, generator: Random) -> rules.Move:
    return generator.choice(rules.legal_moves(known))


def play_batch(deals: list[rules.Position]) -> None:
    generator = np.random.default_rng(0)
    tables, decks = t.encode_positions(deals)
    playing = np.arange(len(deals))
    while len(playing):
        owners, moves = t.list_legal_moves(tables, endless_exchanges=True)
        choices = np.bincount(owners)
        after = t.apply_moves(tables, moves[choices.cumsum() - choices + generator.integers(choices)])
        unfinished = ~t.is_round_over(after)
        playing = playing[unfinished]
        tables = t.pass_turn(after.compress(unfinished, axis=1), decks, playing)
