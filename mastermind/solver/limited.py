"""Find and prove best play when only so many guesses are left.

Best play misses the fewest codes, and then has the lowest cost. A code is missed if it takes more guesses than are
left, and its cost still counts every guess that it takes. One search finds the fewest misses, and a second one finds
the cheapest guess that misses no more. Neither is needed when best play without a limit already misses nothing.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mastermind.solver import exact
from mastermind.solver.exact import NO_BOUND, Candidates, Cost, ExactPlayer
from mastermind.solver.space import Numbers, Space

Position = tuple[Candidates, int]


class LimitedPlayer(ExactPlayer):
    """The memos of this class have a position for key: the candidates, and the number of guesses left."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self.cost_memo: dict[Position, Cost] = {}
        self.miss_memo: dict[Position, Cost] = {}
        # `_outcome_bits[code, guess]` has one bit set, so an OR over a set of codes has a bit for each part.
        kind = np.uint16 if self._marks.shape[1] <= 16 else np.uint32
        self._outcome_bits = np.zeros((space.size, space.size), dtype=kind)
        for outcome in range(self._marks.shape[1]):
            self._outcome_bits |= self._marks[:, outcome].astype(kind) << outcome

    def choose_guess_within(self, candidates: Numbers, guesses_left: int) -> tuple[int, float]:
        position = tuple(candidates.tolist()), guesses_left
        best = self.cost_memo.get(position)
        if best is None or best.guess is None:
            with self._search_lock:
                if len(self.memo) > exact.MEMO_LIMIT:
                    self._trim_memo()
                if len(self.cost_memo) + len(self.miss_memo) > exact.MEMO_LIMIT // 4:
                    self.cost_memo, self.miss_memo = {}, {}
                best = self.cost_memo[position] = self._search_cost(*position, NO_BOUND)
        assert best.guess is not None
        return best.guess, best.total

    def _search_cost(self, candidates: Candidates, left: int, bound: int) -> Cost:
        """Return the lowest cost among the ways to miss the fewest codes, or a floor of at least `bound`."""
        if left <= 0 or left >= len(candidates):
            return self._search(candidates, bound)
        memoized = self.cost_memo.get((candidates, left))
        if memoized is not None and (memoized.guess is not None or memoized.total >= bound):
            return memoized
        unlimited = self._search(candidates, bound)
        if unlimited.total >= bound:
            return Cost(unlimited.total)
        misses = self._count_unlimited_misses(candidates, left)
        fewest = self._search_misses(candidates, left, misses) if misses else 0
        if fewest >= misses:
            return unlimited
        best = self.cost_memo[candidates, left] = self._try_guesses(candidates, left, fewest, unlimited.total, bound)
        return best

    def _try_guesses(self, candidates: Candidates, left: int, fewest: int, lowest_cost: int, bound: int) -> Cost:
        """Return the cheapest guess under `bound` that has the `fewest` misses. No guess beats `lowest_cost`."""
        best = Cost(bound)
        floors, branches = self._compute_floors(candidates)
        miss_floors, capacity = self._compute_miss_floors(candidates, left)
        for guess, parts in self._list_splits(candidates, (miss_floors <= fewest) & (floors < bound), floors):
            if floors[guess] >= best.total or best.total == lowest_cost:
                break
            if self._count_misses(parts, left - 1, capacity, fewest + 1) > fewest:
                continue
            large_parts = tuple(part for part in parts if len(part) > 2)
            total = self._evaluate_guess(large_parts, int(floors[guess]), branches, best.total)
            for part in large_parts:
                if total >= best.total:
                    break
                total -= self.memo[part].total
                total += self._search_cost(part, left - 1, best.total - total).total
            if total < best.total:
                best = Cost(total, guess)
        return best

    def _count_unlimited_misses(self, candidates: Candidates, left: int) -> int:
        """Return how many codes are missed by the play that ignores the limit."""
        if left == 0:
            return len(candidates)
        if left >= len(candidates):
            return 0
        guess = self._search(candidates, NO_BOUND).guess
        assert guess is not None
        return sum(self._count_unlimited_misses(part, left - 1) for part in self._list_parts(guess, candidates))

    def _search_misses(self, candidates: Candidates, left: int, bound: int) -> int:
        """Return the fewest misses if that is under `bound`. Otherwise return a floor of at least `bound`."""
        if left >= len(candidates):
            return 0
        if left <= 1:
            return len(candidates) - left
        if left == 2:
            # The second guess finds one code in each part that the first one makes.
            outcomes = np.bitwise_or.reduce(self._outcome_bits.take(candidates, axis=0))
            return len(candidates) - int(np.bitwise_count(outcomes).max())
        memoized = self.miss_memo.get((candidates, left))
        if memoized is not None and (memoized.guess is not None or memoized.total >= bound):
            return memoized.total
        best = Cost(bound)
        floors, capacity = self._compute_miss_floors(candidates, left)
        if floors.min() < bound:
            # Among guesses with the same floor, the cheapest is the likeliest to reach it.
            ranks = floors * NO_BOUND + self._compute_floors(candidates)[0]
            for guess, parts in self._list_splits(candidates, floors < bound, ranks):
                if floors[guess] >= best.total:
                    break
                misses = self._count_misses(parts, left - 1, capacity, best.total)
                if misses < best.total:
                    best = Cost(misses, guess)
        self.miss_memo[candidates, left] = best
        return best.total

    def _count_misses(self, parts: tuple[Candidates, ...], left: int, capacity: int, bound: int) -> int:
        """Add up the fewest misses of each part, and give up on reaching `bound`."""
        misses = sum(max(len(part) - capacity, 0) for part in parts)
        for part in parts:
            if misses >= bound:
                break
            misses -= max(len(part) - capacity, 0)
            misses += self._search_misses(part, left, bound - misses)
        return misses

    def _compute_miss_floors(self, candidates: Candidates, left: int) -> tuple[Numbers, int]:
        """Return what each guess would miss if each part filled a tree, and how many codes such a tree holds."""
        sizes = self._count_part_sizes(candidates)[:-1].astype(np.int16)
        branches, capacity = int((sizes > 0).sum(axis=0).max()), 0
        for _ in range(left - 1):
            capacity = min(1 + branches * capacity, len(candidates))
        return np.maximum(sizes - capacity, 0).sum(axis=0, dtype=np.intp), capacity

    def _list_splits(
        self, candidates: Candidates, allowed: NDArray[np.bool_], ranks: NDArray[np.integer]
    ) -> Iterator[tuple[int, tuple[Candidates, ...]]]:
        """Yield the allowed guesses by rank, each with its parts, but for those that split like an earlier one."""
        guesses = self._skip_symmetric_guesses(candidates, np.flatnonzero(allowed))
        tried: set[tuple[Candidates, ...]] = {(candidates,)}
        for guess in guesses[np.argsort(ranks[guesses], kind="stable")].tolist():
            parts = self._list_parts(guess, candidates)
            if parts not in tried:
                tried.add(parts)
                yield guess, parts

    def _list_parts(self, guess: int, candidates: Candidates) -> tuple[Candidates, ...]:
        """Return the parts that remain to be solved after a guess, largest first."""
        outcomes = self._outcomes_by_guess[guess]
        parts = defaultdict(list)
        for code in candidates:
            parts[outcomes[code]].append(code)
        parts.pop(self.space.win, None)
        return tuple(sorted(map(tuple, parts.values()), key=len, reverse=True))
