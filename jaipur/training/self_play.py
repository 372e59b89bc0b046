"""A stage of training.

Each generation plays a batch of rounds with the current weights, then moves the value of every table towards the
values that its player saw later in that round (TD-lambda). The policy learns which moves those values favour.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from jaipur import rules
from jaipur.bots import tables as t
from jaipur.bots.catalogue import Counts, Floats, Indexes
from jaipur.bots.evaluation import Evaluation, find_best_per_table, sigmoid
from jaipur.bots.features import compute_features
from jaipur.bots.network import Weights
from jaipur.bots.policy import count_parts, find_parts
from jaipur.training.learning import Learner, build_network, copy_network
from jaipur.training.recipes import Stage

_LESSON_TABLES = 512
_NEW_LESSONS, _STUDIED_LESSONS, _REMEMBERED_LESSONS = 2, 10, 200
_TEMPERATURE = 0.04  # A move whose log-odds of winning are lower by this much should be e times less likely.


class Lesson(NamedTuple):
    """Tables with all their moves, and how likely the policy should find each."""

    tables: Counts
    owners: Indexes
    moves: Indexes
    shares: Floats

    def find_error(self, outputs: Floats) -> Floats:
        parts = find_parts(self.owners, self.moves)
        errors = _softmax(self.owners, outputs.T.take(parts).sum(axis=0)) - self.shares
        totals = np.bincount(parts.ravel(), np.tile(errors, len(parts)), outputs.size)
        return totals.reshape(outputs.T.shape).T.astype(np.float32)


def train_stage(stage: Stage, earlier: Weights | None) -> Iterator[Weights]:
    """Yield the weights after each generation, starting from those of the earlier stages or from random ones."""
    deal_generator, generator = Random(stage.deal_seed), np.random.default_rng(stage.seed)
    value = Learner(build_network(stage.hidden_layers, 1, generator), stage.optimiser)
    if earlier:
        copy_network(earlier.value, value.network)
    policy = None
    if stage.policy_layers:
        policy = Learner(build_network(stage.policy_layers, count_parts(), generator), stage.optimiser)
        if earlier and earlier.policy:
            copy_network(earlier.policy, policy.network)
    recipe = [*(earlier.recipe if earlier else []), stage._asdict()]
    evaluation = Evaluation(Weights(value.network, policy.network if policy else None, recipe))
    memory: deque[tuple[Counts, Floats]] = deque(maxlen=stage.remembered_generations)
    lessons: deque[Lesson] = deque(maxlen=_REMEMBERED_LESSONS)
    for generation in range(stage.generations):
        rate = stage.last_rate + (stage.first_rate - stage.last_rate) * (1 - generation / stage.generations) ** 2
        faced, reached, wanted = play_rounds(stage, evaluation, deal_generator, generator)
        memory.append((reached.T.copy(), wanted))  # Rows are quicker than columns to pick at random.
        tables, targets = (np.concatenate(parts) for parts in zip(*memory, strict=True))
        for batch in generator.integers(len(targets), size=(stage.passes * len(wanted) // stage.batch, stage.batch)):
            features = compute_features(tables.take(batch, axis=0).T.copy())
            value.learn(features, partial(_find_value_error, targets[batch]), rate)
        if policy:
            for batch in generator.integers(faced.shape[1], size=(_NEW_LESSONS, _LESSON_TABLES)):
                lessons.append(prepare_lesson(evaluation, faced.take(batch, axis=1)))
            for index in generator.integers(len(lessons), size=_STUDIED_LESSONS):
                policy.learn(compute_features(lessons[index].tables), lessons[index].find_error, 2 * rate)
        yield evaluation.weights


def play_rounds(
    stage: Stage, evaluation: Evaluation, deal_generator: Random, generator: np.random.Generator
) -> tuple[Counts, Counts, Floats]:
    """Return the tables that the players faced, those that their moves left, and the value that these should have."""
    tables, decks = t.encode_positions([rules.deal(deal_generator) for _ in range(stage.rounds)])
    playing = np.arange(stage.rounds)
    faced, plies = [], []
    while len(playing):
        faced.append(tables)
        owners, moves = evaluation.list_moves(tables)
        options = t.apply_moves(tables.take(owners, axis=1), moves)
        values = evaluation.evaluate(options)
        chosen = find_best_per_table(owners, values + stage.noise * generator.standard_normal(len(values), np.float32))
        after = options.take(chosen, axis=1)
        over = t.is_round_over(after)
        plies.append((playing, after, values[chosen], over))
        playing = playing[~over]
        tables = t.pass_turn(after.compress(~over, axis=1), decks, playing)

    # A player's own later values are the targets: the opponent's know nothing of that player's hand.
    later = np.zeros((2, stage.rounds), np.float32)
    reached, targets = [], []
    for ply, (rounds, after, values, over) in reversed(list(enumerate(plies))):
        mover, other = later[ply % 2], later[1 - ply % 2]
        mover[rounds[over]], other[rounds[over]] = values[over], 1 - values[over]
        reached.append(after.compress(~over, axis=1))
        targets.append(mover[rounds[~over]])
        mover[rounds] = stage.td_lambda * mover[rounds] + (1 - stage.td_lambda) * values
    return np.hstack(faced), np.hstack(reached), np.concatenate(targets)


def prepare_lesson(evaluation: Evaluation, tables: Counts) -> Lesson:
    owners, moves = t.list_legal_moves(tables)
    values = evaluation.evaluate(t.apply_moves(tables.take(owners, axis=1), moves)).clip(1e-4, 1 - 1e-4)
    return Lesson(tables, owners, moves, _softmax(owners, np.log(values / (1 - values)) / _TEMPERATURE))


def _find_value_error(targets: Floats, log_odds: Floats) -> Floats:
    return sigmoid(log_odds) - targets


def _softmax(owners: Indexes, scores: Floats) -> Floats:
    # The floor keeps the shares clear of subnormal numbers, which are very slow.
    odds = np.exp(np.maximum(scores - t.find_highest(owners, scores)[owners], -25))
    return np.asarray(odds / np.add.reduceat(odds, t.find_starts(owners))[owners])
