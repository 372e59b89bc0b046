"""Looking ahead: try the most promising moves in worlds that agree with what the seat knows.

In each world both players go on with the move that the evaluation likes best, seeing only what they would see at a
real table, and the evaluation judges where that leads. Every move meets the same worlds, so luck cancels out.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from jaipur.bots import tables as t
from jaipur.bots.catalogue import Counts, Indexes, catalogue
from jaipur.bots.evaluation import Evaluation, best_of_each, reward
from jaipur.bots.features import Floats
from jaipur.rules import Knowledge, Move

_HOPELESS = 0.08  # a move whose value is this far below the best at first sight is not tried
_SURE = 2.5  # standard errors behind the leader at which a move is dropped
_FIRST_SIGHT = 0.15  # the share of a move's score that stays with its first value
_FINGERPRINT = np.random.default_rng(0).integers(1 << 50, size=t.ROWS)


class Plan(NamedTuple):
    moves: int
    """How many moves are tried, at most."""
    turns: int
    """How many of its own turns the bot imagines after this one."""
    worlds: int
    """For each iteration."""
    iterations: int


def search(known: Knowledge, generator: Random, evaluation: Evaluation, plan: Plan, stop: Callable[[], bool]) -> Move:
    chance = np.random.default_rng(generator.getrandbits(64))
    table, _ = t.imagine(known, 1, chance)
    owners, moves = t.legal(table)
    first = evaluation.values(t.played(table.take(owners, axis=1), moves))
    promising = np.argsort(-first, kind="stable")[: plan.moves]
    promising = promising[first[promising] >= first.max() - _HOPELESS]
    moves, first = moves[promising], first[promising]
    scores = np.empty((len(moves), 0), np.float32)
    best = moves[0]
    for _ in range(plan.iterations):
        if len(moves) == 1 or stop():
            break
        later = _follow(moves, *t.imagine(known, plan.worlds, chance), evaluation, plan.turns)
        scores = np.hstack([scores, _FIRST_SIGHT * first[:, None] + (1 - _FIRST_SIGHT) * later])
        leader = scores.mean(axis=1).argmax()
        best, behind = moves[leader], scores[leader] - scores
        close = behind.mean(axis=1) < _SURE * behind.std(axis=1) / scores.shape[1] ** 0.5
        close[leader] = True
        moves, first, scores = moves[close], first[close], scores[close]
    return catalogue().move(best)


def _follow(moves: Indexes, tables: Counts, decks: Counts, evaluation: Evaluation, turns: int) -> Floats:
    """For each move and world, the average of the bot's values over its next turns."""
    worlds = tables.shape[1]
    after = t.played(np.tile(tables, len(moves)), np.repeat(moves, worlds))
    lines = np.arange(after.shape[1])
    latest = reward(t.margin(after))  # stands only for the moves that end the round
    total = np.zeros_like(latest)
    for ply in range(2 * turns):
        going = ~t.ended(after)
        lines, after, mine = lines[going], after.compress(going, axis=1), ply % 2 == 1
        if len(lines):
            after, values = _best_replies(t.handed_over(after, decks, lines % worlds), evaluation)
            latest[lines] = values if mine else 1 - values
        if mine:
            total += latest
    return (total / turns).reshape(len(moves), worlds)


def _best_replies(tables: Counts, evaluation: Evaluation) -> tuple[Counts, Floats]:
    """Each table after its best move, and its value. Many worlds lead to the same table, which is judged once."""
    _, distinct, copies = np.unique(_FINGERPRINT @ tables, return_index=True, return_inverse=True)
    owners, moves = t.legal(tables.take(distinct, axis=1))
    options = t.played(tables.take(distinct[owners], axis=1), moves)
    values = evaluation.values(options)
    chosen = best_of_each(owners, values)[copies]
    return options.take(chosen, axis=1), values[chosen]
