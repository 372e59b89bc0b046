"""Looking ahead: try the most promising moves in worlds that agree with what the seat knows.

In each world both players go on with the move that the evaluation likes best, seeing only what they would see at a
real table, and the evaluation judges where that leads. Every move meets the same worlds, so luck cancels out.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from jaipur.bots import tables as t
from jaipur.bots.catalogue import Counts, Floats, Indexes, get_catalogue
from jaipur.bots.evaluation import Evaluation, find_best_per_table
from jaipur.rules import Knowledge, Move


class Plan(NamedTuple):
    moves: int
    """At most this many moves are tried."""
    turns: tuple[float, ...]
    """The bot imagines its own next turns, and gives its value at each of them this weight."""
    worlds: int
    """Each iteration samples this many worlds."""
    iterations: int
    sample: Callable[[Knowledge, int, np.random.Generator], tuple[Counts, Counts]] = t.sample_worlds
    max_value_gap: float = 0.08
    """A move whose first value is further than this below the best is not tried."""
    max_standard_errors: float = 2.5
    """A move that falls this far behind the leader is dropped."""
    first_value_weight: float = 0.15
    """This share of a move's score comes from its first value."""


class Sides(NamedTuple):
    own: Evaluation
    opponent: Evaluation


def search(
    known: Knowledge, moves: Indexes, generator: Random, sides: Sides, plan: Plan, stop: Callable[[], bool]
) -> Move:
    """Return the best of `moves`."""
    numpy_generator = np.random.default_rng(generator.getrandbits(64))
    table, _ = t.sample_worlds(known, 1, numpy_generator)
    first_values = sides.own.evaluate(t.apply_moves(np.tile(table, len(moves)), moves))
    promising = np.argsort(-first_values, kind="stable")[: plan.moves]
    promising = promising[first_values[promising] >= first_values.max() - plan.max_value_gap]
    moves, first_values = moves[promising], first_values[promising]
    scores = np.empty((len(moves), 0), np.float32)
    best, weight = moves[0], plan.first_value_weight
    for _ in range(plan.iterations):
        if len(moves) == 1 or stop():
            break
        later = _play_ahead(moves, *plan.sample(known, plan.worlds, numpy_generator), sides, plan.turns)
        scores = np.hstack([scores, weight * first_values[:, None] + (1 - weight) * later])
        leader = scores.mean(axis=1).argmax()
        best, behind = moves[leader], scores[leader] - scores
        close = behind.mean(axis=1) < plan.max_standard_errors * behind.std(axis=1) / scores.shape[1] ** 0.5
        close[leader] = True
        moves, first_values, scores = moves[close], first_values[close], scores[close]
    return get_catalogue().get_move(best)


def _play_ahead(moves: Indexes, tables: Counts, decks: Counts, sides: Sides, turns: tuple[float, ...]) -> Floats:
    """Return, for each move and world, the weighted average of the bot's values over its next turns."""
    worlds = tables.shape[1]
    after = t.apply_moves(np.tile(tables, len(moves)), np.repeat(moves, worlds))
    lines = np.arange(after.shape[1])
    latest = sides.own.compute_reward(after)  # This value is kept only for the moves that end the round.
    total = np.zeros_like(latest)
    for ply in range(2 * len(turns)):
        unfinished = ~t.is_round_over(after)
        lines, after, mine = lines[unfinished], after.compress(unfinished, axis=1), ply % 2 == 1
        if len(lines):
            tables = t.pass_turn(after, decks, lines % worlds)
            after, values = _play_best_moves(tables, sides.own if mine else sides.opponent)
            latest[lines] = values if mine else 1 - values
        if mine:
            total += turns[ply // 2] * latest
    return total.reshape(len(moves), worlds)


def _play_best_moves(tables: Counts, evaluation: Evaluation) -> tuple[Counts, Floats]:
    """Return each table after its best move, and its value. A table that many worlds share is judged once."""
    tables, copies = t.find_distinct(tables)
    owners, moves = evaluation.list_moves(tables)
    options = t.apply_moves(tables.take(owners, axis=1), moves)
    values = evaluation.evaluate(options)
    chosen = find_best_per_table(owners, values)[copies]
    return options.take(chosen, axis=1), values[chosen]
