"""Fit the weights of a Jaipur bot's evaluation by self-play, from nothing: `python -m benchmarks.tune_jaipur hard`.

Each generation plays a batch of rounds with the current weights, then moves the value of every table towards the
values that its player saw later in that round (TD-lambda).
"""

import argparse
from collections import deque
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from rich.progress import track

from jaipur import rules
from jaipur.bots import tables as t
from jaipur.bots.catalogue import Counts
from jaipur.bots.evaluation import WEIGHTS, Evaluation, find_best_per_table, sigmoid
from jaipur.bots.features import Floats, compute_features


class Recipe(NamedTuple):
    hidden_layers: tuple[int, ...]
    generations: int
    remembered_generations: int
    passes: int


RECIPES = {"medium": Recipe((), 60, 8, 2), "hard": Recipe((128, 32), 2000, 24, 4)}
ROUNDS = 256
BATCH = 512
LAMBDA = 0.6
NOISE = 0.006
FIRST_RATE, LAST_RATE = 2e-3, 5e-5


def build_untrained_evaluation(hidden: tuple[int, ...], generator: np.random.Generator) -> Evaluation:
    sizes = (len(compute_features(np.zeros((t.ROWS, 1), np.int16))), *hidden, 1)
    weights = [generator.normal(0, inputs**-0.5, (outputs, inputs)) for inputs, outputs in pairwise(sizes)]
    weights[-1] *= 0.1
    return Evaluation(
        tuple(weight.astype(np.float32) for weight in weights),
        tuple(np.zeros((outputs, 1), np.float32) for outputs in sizes[1:]),
    )


def self_play(evaluation: Evaluation, deal_generator: Random, generator: np.random.Generator) -> tuple[Counts, Floats]:
    """Return the tables that a batch of rounds went through, and the value that each should have had."""
    tables, decks = t.encode_positions([rules.deal(deal_generator) for _ in range(ROUNDS)])
    playing = np.arange(ROUNDS)
    plies = []
    while len(playing):
        owners, moves = t.list_legal_moves(tables)
        options = t.apply_moves(tables.take(owners, axis=1), moves)
        values = evaluation.evaluate(options)
        chosen = find_best_per_table(owners, values + NOISE * generator.standard_normal(len(values), np.float32))
        after = options.take(chosen, axis=1)
        over = t.is_round_over(after)
        plies.append((playing, after, values[chosen], over))
        playing = playing[~over]
        tables = t.pass_turn(after.compress(~over, axis=1), decks, playing)

    # A player's own later values are the targets: the opponent's know nothing of that player's hand.
    later = np.zeros((2, ROUNDS), np.float32)
    seen, targets = [], []
    for ply, (rounds, after, values, over) in reversed(list(enumerate(plies))):
        mover, other = later[ply % 2], later[1 - ply % 2]
        mover[rounds[over]], other[rounds[over]] = values[over], 1 - values[over]
        seen.append(after.compress(~over, axis=1))
        targets.append(mover[rounds[~over]])
        mover[rounds] = LAMBDA * mover[rounds] + (1 - LAMBDA) * values
    return np.hstack(seen), np.concatenate(targets)


def compute_gradients(evaluation: Evaluation, columns: Floats, targets: Floats) -> list[Floats]:
    """Return the gradients of the cross-entropy, for the weights and then the biases."""
    inputs = [columns]
    for weight, bias in zip(evaluation.weights[:-1], evaluation.biases[:-1], strict=True):
        inputs.append(np.maximum(weight @ inputs[-1] + bias, 0))
    error = (sigmoid(evaluation.weights[-1] @ inputs[-1] + evaluation.biases[-1]) - targets) / len(targets)
    for_weights, for_biases = [], []
    for depth in reversed(range(len(inputs))):
        for_weights.append(error @ inputs[depth].T)
        for_biases.append(error.sum(axis=1, keepdims=True))
        if depth:
            error = (evaluation.weights[depth].T @ error) * (inputs[depth] > 0)
    return for_weights[::-1] + for_biases[::-1]


class Adam:
    def __init__(self, parameters: tuple[Floats, ...]) -> None:
        self.parameters = parameters
        self.means = [np.zeros_like(parameter) for parameter in parameters]
        self.squares = [np.zeros_like(parameter) for parameter in parameters]
        self.steps = 0

    def step(self, slopes: list[Floats], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for parameter, mean, square, slope in zip(self.parameters, self.means, self.squares, slopes, strict=True):
            # The tiny terms keep unused weights clear of subnormal numbers, which are very slow.
            mean += 0.1 * (slope - mean) + 1e-20
            square += 0.001 * (slope * slope - square) + 1e-20
            parameter -= rate * mean / (np.sqrt(square) + 1e-8)


def tune(level: str, generations: int, output: Path) -> None:
    # The arena's deals are seeded with other words, so no bot is measured on a deal that it learnt from.
    deal_generator, generator = Random("tuning"), np.random.default_rng(0)
    recipe = RECIPES[level]
    evaluation = build_untrained_evaluation(recipe.hidden_layers, generator)
    optimiser = Adam(evaluation.weights + evaluation.biases)
    memory: deque[tuple[Counts, Floats]] = deque(maxlen=recipe.remembered_generations)
    for generation in track(range(generations), description=f"Tuning {level}"):
        memory.append(self_play(evaluation, deal_generator, generator))
        tables, targets = (np.hstack(parts) for parts in zip(*memory, strict=True))
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - generation / generations) ** 2
        for batch in generator.integers(len(targets), size=(recipe.passes * len(memory[-1][1]) // BATCH, BATCH)):
            optimiser.step(
                compute_gradients(evaluation, compute_features(tables.take(batch, axis=1)), targets[batch]), rate
            )
        evaluation.save(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=RECIPES)
    parser.add_argument("--generations", type=int, help=f"batches of {ROUNDS} rounds (default: the bot's own)")
    parser.add_argument("--output", type=Path, help="a .npz file (default: the bot's own)")
    options = parser.parse_args()
    tune(
        options.level,
        options.generations or RECIPES[options.level].generations,
        options.output or WEIGHTS / f"{options.level}.npz",
    )


if __name__ == "__main__":
    main()
