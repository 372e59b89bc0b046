"""Looking ahead: try the most promising moves in worlds that agree with what the seat knows.

In each world both players go on with the move that the evaluation likes best, seeing only what they would see at a
real table, and the evaluation judges where that leads. Every move meets the same worlds, so luck cancels out.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from jaipur.bots import tables as t
from jaipur.bots.catalogue import Counts, Indexes, get_catalogue
from jaipur.bots.evaluation import Evaluation, compute_reward, find_best_per_table
from jaipur.bots.features import Floats
from jaipur.rules import Knowledge, Move

_MAX_VALUE_GAP = 0.08  # A move whose first value is further than this below the best is not tried.
_MAX_STANDARD_ERRORS = 2.5  # A move that falls this far behind the leader is dropped.
_FIRST_VALUE_WEIGHT = 0.15  # This share of a move's score comes from its first value.
_FINGERPRINT = np.random.default_rng(0).integers(1 << 50, size=t.ROWS)


class Plan(NamedTuple):
    moves: int
    """At most this many moves are tried."""
    turns: int
    """The bot imagines this many of its own turns after this one."""
    worlds: int
    """Each iteration samples this many worlds."""
    iterations: int


def search(known: Knowledge, generator: Random, evaluation: Evaluation, plan: Plan, stop: Callable[[], bool]) -> Move:
    numpy_generator = np.random.default_rng(generator.getrandbits(64))
    table, _ = t.sample_worlds(known, 1, numpy_generator)
    owners, moves = t.list_legal_moves(table)
    first_values = evaluation.evaluate(t.apply_moves(table.take(owners, axis=1), moves))
    promising = np.argsort(-first_values, kind="stable")[: plan.moves]
    promising = promising[first_values[promising] >= first_values.max() - _MAX_VALUE_GAP]
    moves, first_values = moves[promising], first_values[promising]
    scores = np.empty((len(moves), 0), np.float32)
    best = moves[0]
    for _ in range(plan.iterations):
        if len(moves) == 1 or stop():
            break
        later = _play_ahead(moves, *t.sample_worlds(known, plan.worlds, numpy_generator), evaluation, plan.turns)
        scores = np.hstack([scores, _FIRST_VALUE_WEIGHT * first_values[:, None] + (1 - _FIRST_VALUE_WEIGHT) * later])
        leader = scores.mean(axis=1).argmax()
        best, behind = moves[leader], scores[leader] - scores
        close = behind.mean(axis=1) < _MAX_STANDARD_ERRORS * behind.std(axis=1) / scores.shape[1] ** 0.5
        close[leader] = True
        moves, first_values, scores = moves[close], first_values[close], scores[close]
    return get_catalogue().get_move(best)


def _play_ahead(moves: Indexes, tables: Counts, decks: Counts, evaluation: Evaluation, turns: int) -> Floats:
    """Return, for each move and world, the average of the bot's values over its next turns."""
    worlds = tables.shape[1]
    after = t.apply_moves(np.tile(tables, len(moves)), np.repeat(moves, worlds))
    lines = np.arange(after.shape[1])
    latest = compute_reward(t.compute_margin(after))  # This value is kept only for the moves that end the round.
    total = np.zeros_like(latest)
    for ply in range(2 * turns):
        unfinished = ~t.is_round_over(after)
        lines, after, mine = lines[unfinished], after.compress(unfinished, axis=1), ply % 2 == 1
        if len(lines):
            after, values = _play_best_moves(t.pass_turn(after, decks, lines % worlds), evaluation)
            latest[lines] = values if mine else 1 - values
        if mine:
            total += latest
    return (total / turns).reshape(len(moves), worlds)


def _play_best_moves(tables: Counts, evaluation: Evaluation) -> tuple[Counts, Floats]:
    """Return each table after its best move, and its value. A table that many worlds share is judged once."""
    _, distinct, copies = np.unique(_FINGERPRINT @ tables, return_index=True, return_inverse=True)
    owners, moves = t.list_legal_moves(tables.take(distinct, axis=1))
    options = t.apply_moves(tables.take(distinct[owners], axis=1), moves)
    values = evaluation.evaluate(options)
    chosen = find_best_per_table(owners, values)[copies]
    return options.take(chosen, axis=1), values[chosen]
