"""Small neural networks over the features, and the files that hold them."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from jaipur.bots.catalogue import Counts, Floats
from jaipur.bots.features import compute_features, hash_features

WEIGHTS = Path(__file__).with_name("weights")

# The features of this many tables fit in the cache. A power of two would make their rows evict each other.
_BATCH = 2080
_SLICE = 32  # BLAS keeps a product this narrow on one core, and leaves the others to the server.


class Network(NamedTuple):
    """With one layer, a network is a weighted sum of the features."""

    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    def run(self, tables: Counts) -> Floats:
        """Return a row of outputs for each table."""
        starts = range(0, tables.shape[1], _BATCH)
        return np.concatenate([self._run_batch(tables[:, start : start + _BATCH]) for start in starts])

    def _run_batch(self, tables: Counts) -> Floats:
        size = tables.shape[1]
        columns = compute_features(
            tables.take(np.arange(size + -size % _SLICE), axis=1, mode="clip") if size % _SLICE else tables
        )
        signal = columns.reshape(len(columns), -1, _SLICE).transpose(1, 0, 2)
        for depth, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            if depth:  # NumPy compares with an array of zeros four times as fast as with the number.
                np.maximum(signal, np.zeros_like(signal[0]), out=signal)
            signal = weight @ signal
            signal += np.repeat(bias, _SLICE, axis=1)
        return signal.transpose(0, 2, 1).reshape(-1, signal.shape[1])[:size]


class Weights(NamedTuple):
    value: Network
    """This network gives the log-odds that the player who has just moved wins."""
    policy: Network | None
    """This network, if there is one, guesses which moves are worth valuing."""
    recipe: list[dict[str, Any]]
    """The recipe has the settings of each stage of training."""

    @property
    def margin_share(self) -> float:
        """Return the share of a value that the network learnt to give to the margin, and not to the win."""
        return float(self.recipe[-1]["margin_share"])


def write_weights(weights: Weights, path: Path) -> None:
    arrays: dict[str, Any] = {"features": hash_features(), "recipe": json.dumps(weights.recipe)}
    for name, network in [("value", weights.value), ("policy", weights.policy)]:
        for depth, (weight, bias) in enumerate(zip(*network, strict=True) if network else ()):
            arrays |= {f"{name}_weight_{depth}": weight, f"{name}_bias_{depth}": bias}
    # A bot that loads its weights meanwhile must find a whole file.
    draft = path.with_name(f"{path.name}.part")
    with draft.open("wb") as file:
        np.savez_compressed(file, **arrays)
    draft.replace(path)


def read_weights(path: Path) -> Weights:
    with np.load(path) as stored:
        if str(stored.get("features")) != hash_features():
            raise ValueError(f"{path} was not fitted to today's features. Train it again: python -m jaipur.training")
        policy = _read_network(stored, "policy") if "policy_weight_0" in stored else None
        return Weights(_read_network(stored, "value"), policy, json.loads(str(stored["recipe"])))


@cache
def load_weights(level: str) -> Weights:
    return read_weights(WEIGHTS / f"{level}.npz")


def _read_network(stored: Mapping[str, Floats], name: str) -> Network:
    depths = range(sum(key.startswith(f"{name}_weight_") for key in stored))
    return Network(*(tuple(stored[f"{name}_{part}_{depth}"] for depth in depths) for part in ("weight", "bias")))
