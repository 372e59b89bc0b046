"""Gradient descent on a `Network`."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from jaipur.bots.catalogue import Floats
from jaipur.bots.features import list_feature_names
from jaipur.bots.network import Network


def build_network(hidden: tuple[int, ...], outputs: int, generator: np.random.Generator) -> Network:
    sizes = (len(list_feature_names()), *hidden, outputs)
    weights = [generator.normal(0, columns**-0.5, (rows, columns)) for columns, rows in pairwise(sizes)]
    weights[-1] *= 0.1
    return Network(
        tuple(weight.astype(np.float32) for weight in weights),
        tuple(np.zeros((rows, 1), np.float32) for rows in sizes[1:]),
    )


def copy_network(narrow: Network, wide: Network) -> None:
    """Make `wide` give the outputs of `narrow`. Its other units keep their random inputs, and count for nothing yet."""
    for old, new in zip(narrow.weights + narrow.biases, wide.weights + wide.biases, strict=True):
        new[: len(old)] = 0
        new[: len(old), : old.shape[1]] = old


def compute_gradients(network: Network, features: Floats, find_error: Callable[[Floats], Floats]) -> list[Floats]:
    """Return the gradients for the weights and then the biases. `find_error` gives the gradient for the outputs."""
    inputs = [features]
    for weight, bias in zip(network.weights[:-1], network.biases[:-1], strict=True):
        signal = weight @ inputs[-1]
        signal += bias
        inputs.append(np.maximum(signal, 0, out=signal))
    error = find_error(network.weights[-1] @ inputs[-1] + network.biases[-1]) / features.shape[1]
    for_weights, for_biases = [], []
    for depth in reversed(range(len(inputs))):
        for_weights.append(error @ inputs[depth].T)
        for_biases.append(error.sum(axis=1, keepdims=True))
        if depth:
            error = network.weights[depth].T @ error
            error *= inputs[depth] > 0
    return for_weights[::-1] + for_biases[::-1]


class Adam:
    """An optimiser changes one array in place."""

    square_rate = 0.001

    def __init__(self, parameter: Floats) -> None:
        self.parameter = parameter
        self.mean, self.square = np.zeros_like(parameter), np.zeros_like(parameter)
        self.steps = 0

    def step(self, slope: Floats, rate: float) -> None:
        self.parameter -= self.compute_change(slope, rate)

    def compute_change(self, slope: Floats, rate: float) -> Floats:
        self.steps += 1
        rate *= (1 - (1 - self.square_rate) ** self.steps) ** 0.5 / (1 - 0.9**self.steps)
        # The tiny terms keep unused weights clear of subnormal numbers, which are very slow.
        self.mean += 0.1 * (slope - self.mean) + 1e-20
        self.square += self.square_rate * (slope * slope - self.square) + 1e-20
        return np.asarray(rate * self.mean / (np.sqrt(self.square) + 1e-8))


class Soap(Adam):
    """Adam, run along the principal axes of the slopes (Vyas and others, 2024). It suits features that overlap."""

    square_rate = 0.01
    steps_between_axes = 80

    def __init__(self, parameter: Floats) -> None:
        super().__init__(parameter)
        self.spreads: list[Floats] = [np.zeros((size, size), np.float32) for size in parameter.shape]
        self.axes: list[Floats] = [np.eye(size, dtype=np.float32) for size in parameter.shape]

    def step(self, slope: Floats, rate: float) -> None:
        if self.steps % 2 == 0:
            for spread, side in zip(self.spreads, (slope, slope.T), strict=True):
                spread += self.square_rate * (side @ side.T - spread) + 1e-20
        if self.steps % self.steps_between_axes == self.steps_between_axes // 4:
            self._turn_axes()
        left, right = self.axes
        self.parameter -= left @ self.compute_change(left.T @ slope @ right, rate) @ right.T

    def _turn_axes(self) -> None:
        axes = [np.linalg.eigh(spread.astype(np.float64))[1].astype(np.float32) for spread in self.spreads]
        left, right = (new.T @ old for new, old in zip(axes, self.axes, strict=True))
        self.mean, self.square = left @ self.mean @ right.T, left**2 @ self.square @ right.T**2
        self.axes = axes


class Learner:
    def __init__(self, network: Network, optimiser: str) -> None:
        self.network = network
        self.optimisers = [{"adam": Adam, "soap": Soap}[optimiser](weight) for weight in network.weights]
        self.optimisers += map(Adam, network.biases)

    def learn(self, features: Floats, find_error: Callable[[Floats], Floats], rate: float) -> None:
        slopes = compute_gradients(self.network, features, find_error)
        for optimiser, slope in zip(self.optimisers, slopes, strict=True):
            optimiser.step(slope, rate)
