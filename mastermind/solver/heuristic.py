"""Play games too large to solve: choose, within a fixed effort, the guess whose parts promise the fewest guesses."""

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.space import Numbers, Space

# Effort is counted in pairs of a guess and a code, not in seconds, so the advice is the same on every machine.
_MAX_PAIRS = 2_000_000
_MAX_POOL_SIZE = 16_384
_SAMPLED_CODES = 1_000
_FINALISTS = 16
_REFINEMENT_ROUNDS = 2
# This factor slows the estimate's growth on small sets. Its value was fitted to games played out in full.
_DAMPING = 0.7
# A missed code weighs as much as this many guesses, so that misses are compared before costs.
_MISS_COST = 10_000_000


class HeuristicPlayer:
    def __init__(self, space: Space) -> None:
        self.space = space
        self._branches = _estimate_branches(space)

    def choose_guess(self, candidates: Numbers, guesses_left: int | None = None) -> int:
        """Rank a spread of guesses on a sample, vary the best peg by peg, then rank those on every candidate."""
        if len(candidates) <= 2:
            return int(candidates[0])
        sample = _draw_sample(candidates, _SAMPLED_CODES)
        scale = len(candidates) / len(sample)
        effort = min(_MAX_PAIRS // len(sample), _MAX_POOL_SIZE)
        pool = np.union1d(_draw_sample(candidates, effort // 2), _draw_sample(self.space.guesses, effort))
        if guesses_left == 1:
            # Only a candidate can win, so the others are not ranked.
            finalists = self._pick_finalists(_draw_sample(candidates, effort), sample, scale, None)
            return int(self._pick_finalists(finalists, candidates, 1, None)[0])
        finalists = self._pick_finalists(pool, sample, scale, guesses_left)
        for _ in range(_REFINEMENT_ROUNDS if effort < self.space.size else 0):
            finalists = self._pick_finalists(self._list_neighbours(finalists), sample, scale, guesses_left)
        return int(self._pick_finalists(finalists, candidates, 1, guesses_left)[0])

    def choose_guess_within(self, candidates: Numbers, guesses_left: int) -> tuple[int, float]:
        guess = self.choose_guess(candidates, guesses_left)
        parts = self.space.split(guess, candidates)
        costs = sorted(self.compute_cost(part) for outcome, part in parts.items() if outcome != self.space.win)
        return guess, len(candidates) + sum(costs)

    def compute_cost(self, candidates: Numbers) -> float:
        return float(self._estimate_costs(np.array([len(candidates)], dtype=np.float64))[0])

    def _estimate_costs(self, sizes: NDArray[np.float64]) -> NDArray[np.float64]:
        """Estimate the guesses that sets of these sizes take in all.

        A set takes at least one guess for one code and two for each other, which is exact for one or two codes. On top
        of that, each code takes one more guess whenever the set grows by as much as a good guess divides it.
        """
        damping = _DAMPING * self._branches
        levels = np.log((np.maximum(sizes, 2) + damping) / (2 + damping)) / np.log(self._branches)
        return np.asarray(np.maximum(2 * sizes - 1, 0) + sizes * levels)

    def _pick_finalists(self, guesses: Numbers, codes: Numbers, scale: float, guesses_left: int | None) -> Numbers:
        part_sizes = np.arange(len(codes) + 1, dtype=np.float64) * scale
        costs = self._estimate_costs(part_sizes)
        if guesses_left is not None:
            # A part is expected to miss the codes that a full tree of the remaining guesses cannot hold.
            capacity = sum(self._branches**level for level in range(guesses_left - 1))
            costs += _MISS_COST * np.maximum(part_sizes - capacity, 0)
        # Whole numbers add up alike in any order, so equally good guesses tie exactly.
        points = np.rint(costs * 1024).astype(np.int64)
        totals = [
            points[sizes[:, : self.space.win]].sum(axis=1) for sizes in self.space.count_part_sizes(guesses, codes)
        ]
        return guesses[np.argsort(np.concatenate(totals), kind="stable")[:_FINALISTS]]

    def _list_neighbours(self, guesses: Numbers) -> Numbers:
        """Return the guesses themselves, and all that differ from one of them by one peg."""
        space = self.space
        changes = np.arange(space.variant.colors)[:, None, None] - space.digits[:, guesses]
        return np.unique(guesses + changes * space.weights[:, None])


def _draw_sample(numbers: Numbers, count: int) -> Numbers:
    """Draw the same random sample every time. Even strides would fall in step with the last pegs' colours."""
    if len(numbers) <= count:
        return numbers
    return np.random.default_rng(0).choice(numbers, count, replace=False)


def _estimate_branches(space: Space) -> float:
    """Return how many equal parts would tell as much as a good opening does."""
    codes = _draw_sample(space.codes, _SAMPLED_CODES)
    shares = np.concatenate(list(space.count_part_sizes(_draw_sample(space.guesses, 200), codes))) / len(codes)
    entropy = -(shares * np.log(np.where(shares > 0, shares, 1))).sum(axis=1)
    return float(np.exp(entropy.max()))
