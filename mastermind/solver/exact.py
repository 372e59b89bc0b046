"""Find and prove best play, by branch and bound over sets of candidates.

The cost of a set is the number of guesses that best play takes, summed over its codes: a whole number, so comparisons
are exact. It depends on the set alone, which makes the set a safe key for the memo. Guesses are tried in an
order that also depends on the set alone, so the advice is the same whatever was asked before.
"""

from collections import defaultdict
from functools import cache
from operator import itemgetter
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.space import Numbers, Space
from mastermind.solver.symmetry import list_distinct_guesses

Candidates = tuple[int, ...]

MEMO_LIMIT = 30_000
NO_BOUND = (1 << 15) - 1
# Below this many candidates, finding symmetries takes longer than trying the guesses that they would spare.
_MIN_CANDIDATES_FOR_SYMMETRY = 30


class Cost(NamedTuple):
    """`total` is the cost of a set, which `guess` reaches. Without a guess, it is only a floor (a lower bound)."""

    total: int
    guess: int | None = None


class ExactPlayer:
    """Threads may share this player. One of them searches at a time, and a memoized answer needs no lock."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.memo: dict[Candidates, Cost] = {}
        self._search_lock = Lock()
        table = space.compute_outcomes(space.guesses, space.guesses)
        self._outcomes_by_guess = [row.tobytes() for row in table]
        outcomes = np.flatnonzero(np.bincount(table.ravel())).astype(np.uint8)
        # `_marks[code, outcome, guess]` is 1 or 0, so its sum over a set of codes gives the part sizes of every guess.
        self._marks = (table[:, None, :] == outcomes[:, None]).view(np.uint8)

    def choose_guess(self, candidates: Numbers) -> int:
        guess = self._solve(candidates).guess
        assert guess is not None
        return guess

    def compute_cost(self, candidates: Numbers) -> float:
        return self._solve(candidates).total

    def _solve(self, candidates: Numbers) -> Cost:
        key = tuple(candidates.tolist())
        memoized = self.memo.get(key)
        if memoized is not None and memoized.guess is not None:
            return memoized
        with self._search_lock:
            if len(self.memo) > MEMO_LIMIT:
                self._trim_memo()
            return self._search(key, NO_BOUND)

    def _trim_memo(self) -> None:
        """Keep the largest solved sets, which are the slow ones to solve again."""
        solved = [(key, cost) for key, cost in self.memo.items() if cost.guess is not None]
        solved.sort(key=lambda entry: len(entry[0]), reverse=True)
        self.memo = dict(solved[: MEMO_LIMIT // 4])

    def _search(self, candidates: Candidates, bound: int) -> Cost:
        """Return the exact cost if it is under `bound`. Otherwise return that cost, or a floor of at least `bound`."""
        memoized = self.memo.get(candidates) or self._solve_trivially(candidates)
        if memoized is not None and (memoized.guess is not None or memoized.total >= bound):
            return memoized
        floors, branches = self._compute_floors(candidates)
        guesses = self._skip_symmetric_guesses(candidates, np.flatnonzero(floors < bound))
        best = Cost(bound)
        tried = set()
        for guess in guesses[np.argsort(floors[guesses], kind="stable")].tolist():
            floor = int(floors[guess])
            if floor >= best.total:
                break
            parts = self._list_large_parts(guess, candidates)
            if (floor, parts) in tried or parts == (candidates,):
                continue
            tried.add((floor, parts))
            total = self._evaluate_guess(parts, floor, branches, best.total)
            if total < best.total:
                best = Cost(total, guess)
        self.memo[candidates] = best
        return best

    def _skip_symmetric_guesses(self, candidates: Candidates, guesses: Numbers) -> Numbers:
        if len(candidates) < _MIN_CANDIDATES_FOR_SYMMETRY or len(guesses) <= 4:
            return guesses
        return np.intersect1d(guesses, list_distinct_guesses(self.space, np.array(candidates)), assume_unique=True)

    def _evaluate_guess(self, parts: tuple[Candidates, ...], total: int, branches: int, bound: int) -> int:
        """Raise the floor of a guess to its cost, cheapest evidence first, and give up on reaching `bound`."""
        full_tree_costs = _list_full_tree_costs(branches, self.space.size)
        new_parts = []
        for part in parts:
            if memoized := self.memo.get(part):
                total += memoized.total - full_tree_costs[len(part)]
            else:
                new_parts.append(part)
        for part in new_parts:
            if total >= bound:
                return total
            self.memo[part] = self._solve_trivially(part) or Cost(int(self._compute_floors(part)[0].min()))
            total += self.memo[part].total - full_tree_costs[len(part)]
        for part in parts:
            if total >= bound:
                break
            total -= self.memo[part].total
            total += self._search(part, bound - total).total
        return total

    def _solve_trivially(self, candidates: Candidates) -> Cost | None:
        """Solve without a search if a candidate tells all the others apart or, failing that, leaves a single pair."""
        size = len(candidates)
        if size <= 2:
            return Cost(2 * size - 1, candidates[0])
        if size >= len(self.space.pins):
            return None
        pick_candidates = itemgetter(*candidates)
        runner_up = None
        for guess in candidates:
            parts = len(set(pick_candidates(self._outcomes_by_guess[guess])))
            if parts == size:
                return Cost(2 * size - 1, guess)
            if parts == size - 1 and runner_up is None:
                runner_up = Cost(2 * size, guess)
        return runner_up

    def _compute_floors(self, candidates: Candidates) -> tuple[NDArray[np.int16], int]:
        """Return what each guess would cost if each part filled a tree, and how many branches such a tree can have.

        No guess splits a part in more ways than the best guess splits the whole set.
        """
        size = len(candidates)
        sizes = self._count_part_sizes(candidates)
        wins, sizes = sizes[-1], sizes[:-1]
        parts = (sizes > 0).view(np.uint8).sum(axis=0, dtype=np.uint8)
        branches = int(parts.max())
        # A code takes three guesses, less one if it is the first of its part, or less two if it is hit at once.
        floors = 3 * size - (parts + 2 * wins).astype(np.int16)
        capacity = 1 + branches
        while capacity < size:
            # Each code that the levels so far cannot hold takes one more guess.
            floors += size - wins - np.minimum(sizes, np.full_like(sizes, capacity)).sum(axis=0, dtype=sizes.dtype)
            capacity = 1 + branches * capacity
        return floors, branches

    def _count_part_sizes(self, candidates: Candidates) -> NDArray[np.unsignedinteger]:
        """Return how many candidates give each outcome (a row, with the win last) to each guess (a column)."""
        kind = np.uint8 if len(candidates) < 256 else np.uint16
        sizes: NDArray[np.unsignedinteger] = self._marks[candidates[0]].astype(kind)
        for code in candidates[1:]:
            sizes += self._marks[code]
        return sizes

    def _list_large_parts(self, guess: int, candidates: Candidates) -> tuple[Candidates, ...]:
        """Return the parts of over two codes, largest first. A smaller part always costs exactly its floor."""
        row = self._outcomes_by_guess[guess]
        parts = defaultdict(list)
        for code in candidates:
            parts[row[code]].append(code)
        return tuple(sorted([tuple(part) for part in parts.values() if len(part) > 2], key=len, reverse=True))


@cache
def _list_full_tree_costs(branches: int, largest: int) -> list[int]:
    """List the cost by number of codes, if every guess hit one code and split the rest evenly in `branches` parts."""
    costs = [0]
    depth = 1
    while len(costs) <= largest:
        for _ in range(min(branches ** (depth - 1), largest)):
            costs.append(costs[-1] + depth)
        depth += 1
    return costs
