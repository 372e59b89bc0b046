"""Good play on games too large to solve: the guess whose parts promise the fewest guesses, within a fixed effort."""

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.space import Numbers, Space

# Effort is counted in pairs of a guess and a code, not in seconds, so the advice is the same on every machine.
_PAIRS = 2_000_000
_MOST_GUESSES = 16_384
_SAMPLED_CODES = 1_000
_FINALISTS = 16
_CLIMBS = 2
# Delays the growth of the estimate on small sets. This value brings it close to the totals of games played out in full.
_EASE = 0.7


class HeuristicPlayer:
    def __init__(self, space: Space) -> None:
        self.space = space
        self._branches = _opening_branches(space)

    def best_guess(self, candidates: Numbers) -> int:
        """Rank a spread of guesses on a sample, vary the best peg by peg, then rank those on every candidate."""
        if len(candidates) <= 2:
            return int(candidates[0])
        sample = _sample(candidates, _SAMPLED_CODES)
        scale = len(candidates) / len(sample)
        effort = min(_PAIRS // len(sample), _MOST_GUESSES)
        pool = np.union1d(_sample(candidates, effort // 2), _sample(self.space.guesses, effort))
        finalists = self._finalists(pool, sample, scale)
        for _ in range(_CLIMBS if effort < self.space.size else 0):
            finalists = self._finalists(self._neighbours(finalists), sample, scale)
        return int(self._finalists(finalists, candidates, 1)[0])

    def cost(self, candidates: Numbers) -> float:
        return float(self._estimate(np.array([len(candidates)], dtype=np.float64))[0])

    def _estimate(self, sizes: NDArray[np.float64]) -> NDArray[np.float64]:
        """The guesses that sets of these sizes take in all.

        A set takes at least one guess for one code and two for each other, which is exact for one or two codes. On top
        of that, each code takes one more guess whenever the set grows by as much as a good guess divides it.
        """
        ease = _EASE * self._branches
        levels = np.log((np.maximum(sizes, 2) + ease) / (2 + ease)) / np.log(self._branches)
        return np.asarray(np.maximum(2 * sizes - 1, 0) + sizes * levels)

    def _finalists(self, guesses: Numbers, codes: Numbers, scale: float) -> Numbers:
        costs = self._estimate(np.arange(len(codes) + 1, dtype=np.float64) * scale)
        # Whole numbers add up alike in any order, so equally good guesses tie exactly.
        points = np.rint(costs * 1024).astype(np.int64)
        totals = [points[sizes[:, : self.space.win]].sum(axis=1) for sizes in self.space.part_sizes(guesses, codes)]
        return guesses[np.argsort(np.concatenate(totals), kind="stable")[:_FINALISTS]]

    def _neighbours(self, guesses: Numbers) -> Numbers:
        """The guesses themselves, and all that differ from one of them by one peg."""
        space = self.space
        changes = np.arange(space.variant.colors)[:, None, None] - space.digits[:, guesses]
        return np.unique(guesses + changes * space.weights[:, None])


def _sample(numbers: Numbers, count: int) -> Numbers:
    """The same draw every time. Even strides would not do: they fall in step with the colours of the last pegs."""
    if len(numbers) <= count:
        return numbers
    return np.random.default_rng(0).choice(numbers, count, replace=False)


def _opening_branches(space: Space) -> float:
    """How many equal parts would tell as much as a good opening does."""
    codes = _sample(space.codes, _SAMPLED_CODES)
    shares = np.concatenate(list(space.part_sizes(_sample(space.guesses, 200), codes))) / len(codes)
    entropy = -(shares * np.log(np.where(shares > 0, shares, 1))).sum(axis=1)
    return float(np.exp(entropy.max()))
