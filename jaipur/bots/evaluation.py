"""How good a table is for the player who has just moved, from 0 (lost) to 1 (won)."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from jaipur.bots import tables as t
from jaipur.bots.catalogue import Counts, Indexes
from jaipur.bots.features import Floats, compute_features

WEIGHTS = Path(__file__).with_name("weights")

# The features of this many tables fit in the cache. A power of two would make their rows evict each other.
_BATCH = 2080
_SLICE = 32  # BLAS keeps a product this narrow on one core, and leaves the others to the server.


class Evaluation(NamedTuple):
    """A weighted sum of the features or, with several layers, a small neural network over them."""

    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    def evaluate(self, after: Counts) -> Floats:
        """Return the value of each table from `apply_moves`. One that ends the round is counted, not guessed."""
        batches = [after[:, start : start + _BATCH] for start in range(0, after.shape[1], _BATCH)]
        values = sigmoid(np.concatenate([self._compute_log_odds(batch) for batch in batches]))
        over = t.is_round_over(after)
        values[over] = compute_reward(t.compute_margin(after[:, over]))
        return values

    def _compute_log_odds(self, after: Counts) -> Floats:
        size = after.shape[1]
        columns = compute_features(
            after.take(np.arange(size + -size % _SLICE), axis=1, mode="clip") if size % _SLICE else after
        )
        signal = columns.reshape(len(columns), -1, _SLICE).transpose(1, 0, 2)
        for depth, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            signal = weight @ (np.maximum(signal, 0, out=signal) if depth else signal)
            signal += np.repeat(bias, _SLICE, axis=1)
        return signal.ravel()[:size]

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *self.weights, *self.biases)


@cache
def load_evaluation(name: str) -> Evaluation:
    with np.load(WEIGHTS / f"{name}.npz") as stored:
        arrays = tuple(stored[f"arr_{index}"] for index in range(len(stored.files)))
    return Evaluation(arrays[: len(arrays) // 2], arrays[len(arrays) // 2 :])


def compute_reward(margin: Counts) -> Floats:
    """Reward mostly the win. The margin counts a little, so that a bot far ahead or behind still tries.

    A narrow win is not quite sure, since the other player's bonus tokens are face down.
    """
    points = margin.astype(np.float32)
    return 0.85 * sigmoid(points * 1.2) + 0.15 * sigmoid(points / 15)


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def find_best_per_table(owners: Indexes, values: Floats) -> Indexes:
    """Return the index of each table's highest value. `owners` gives the table of each value, in order."""
    (starts,) = np.diff(owners, prepend=-1).nonzero()
    (best,) = (values == np.maximum.reduceat(values, starts)[owners]).nonzero()
    return np.asarray(best[np.diff(owners[best], prepend=-1) > 0])
