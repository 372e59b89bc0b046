"""Best play, proven by branch and bound over sets of candidates.

The cost of a set is the number of guesses that best play takes, summed over its codes: a whole number, so comparisons
are exact. It depends on the set alone, which makes the set a safe key for what has been learnt. Guesses are tried in an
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
from mastermind.solver.symmetry import distinct_guesses

Candidates = tuple[int, ...]

MEMO_LIMIT = 30_000
_UNLIMITED = (1 << 15) - 1
# Below this many candidates, finding symmetries takes longer than trying the guesses that they would spare.
_SYMMETRY_FROM = 30


class Cost(NamedTuple):
    """The cost of a set and the guess that reaches it or, without a guess, a floor under that cost."""

    total: int
    guess: int | None = None


class ExactPlayer:
    """Safe to share between threads: one searches at a time, and a known answer waits for nobody."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.memo: dict[Candidates, Cost] = {}
        self._searching = Lock()
        table = space.outcomes(space.guesses, space.guesses)
        self._rows = [row.tobytes() for row in table]
        outcomes = np.flatnonzero(np.bincount(table.ravel())).astype(np.uint8)
        # For each code, a 1 by outcome and guess: adding up those of a set gives the part sizes of every guess.
        self._marks = (table[:, None, :] == outcomes[:, None]).view(np.uint8)

    def best_guess(self, candidates: Numbers) -> int:
        guess = self._solve(candidates).guess
        assert guess is not None
        return guess

    def cost(self, candidates: Numbers) -> float:
        return self._solve(candidates).total

    def _solve(self, candidates: Numbers) -> Cost:
        key = tuple(candidates.tolist())
        known = self.memo.get(key)
        if known is not None and known.guess is not None:
            return known
        with self._searching:
            if len(self.memo) > MEMO_LIMIT:
                self._forget()
            return self._search(key, _UNLIMITED)

    def _forget(self) -> None:
        """Keep the largest solved sets, which are the slow ones to solve again."""
        solved = [(key, cost) for key, cost in self.memo.items() if cost.guess is not None]
        solved.sort(key=lambda entry: len(entry[0]), reverse=True)
        self.memo = dict(solved[: MEMO_LIMIT // 4])

    def _search(self, candidates: Candidates, limit: int) -> Cost:
        """The exact cost if it is under `limit`; otherwise that cost, or a floor of at least `limit`."""
        known = self.memo.get(candidates) or self._solve_at_sight(candidates)
        if known is not None and (known.guess is not None or known.total >= limit):
            return known
        floors, branches = self._floors(candidates)
        guesses = np.flatnonzero(floors < limit)
        if len(candidates) >= _SYMMETRY_FROM and len(guesses) > 4:
            guesses = distinct_guesses(self.space, np.array(candidates))
        best = Cost(limit)
        tried = set()
        for guess in guesses[np.argsort(floors[guesses], kind="stable")].tolist():
            floor = int(floors[guess])
            if floor >= best.total:
                break
            parts = self._open_parts(guess, candidates)
            if (floor, parts) in tried or parts == (candidates,):
                continue
            tried.add((floor, parts))
            total = self._try(parts, floor, branches, best.total)
            if total < best.total:
                best = Cost(total, guess)
        self.memo[candidates] = best
        return best

    def _try(self, parts: tuple[Candidates, ...], total: int, branches: int, limit: int) -> int:
        """Raise the floor of a guess to its cost, cheapest evidence first, and give up on reaching `limit`."""
        filled = _filled_trees(branches, self.space.size)
        unseen = []
        for part in parts:
            if known := self.memo.get(part):
                total += known.total - filled[len(part)]
            else:
                unseen.append(part)
        for part in unseen:
            if total >= limit:
                return total
            self.memo[part] = self._solve_at_sight(part) or Cost(int(self._floors(part)[0].min()))
            total += self.memo[part].total - filled[len(part)]
        for part in parts:
            if total >= limit:
                break
            total -= self.memo[part].total
            total += self._search(part, limit - total).total
        return total

    def _solve_at_sight(self, candidates: Candidates) -> Cost | None:
        """A candidate that tells all the others apart is best; failing that, so is one that leaves a single pair."""
        size = len(candidates)
        if size <= 2:
            return Cost(2 * size - 1, candidates[0])
        if size >= len(self.space.pins):
            return None
        pick = itemgetter(*candidates)
        runner_up = None
        for guess in candidates:
            parts = len(set(pick(self._rows[guess])))
            if parts == size:
                return Cost(2 * size - 1, guess)
            if parts == size - 1 and runner_up is None:
                runner_up = Cost(2 * size, guess)
        return runner_up

    def _floors(self, candidates: Candidates) -> tuple[NDArray[np.int16], int]:
        """What each guess would cost if each of its parts filled a tree, and how many branches such a tree can have.

        No guess splits a part in more ways than the best guess splits the whole set.
        """
        size = len(candidates)
        sizes = self._marks[candidates[0]].astype(np.uint8 if size < 256 else np.uint16)
        for code in candidates[1:]:
            sizes += self._marks[code]
        wins, sizes = sizes[-1], sizes[:-1]
        parts = (sizes > 0).view(np.uint8).sum(axis=0, dtype=np.uint8)
        branches = int(parts.max())
        # Three guesses a code, less one for the first code of each part and two for a code that is hit at once.
        floors = 3 * size - (parts + 2 * wins).astype(np.int16)
        held = 1 + branches
        while held < size:
            # One more for each code that the levels so far cannot hold.
            floors += size - wins - np.minimum(sizes, np.full_like(sizes, held)).sum(axis=0, dtype=sizes.dtype)
            held = 1 + branches * held
        return floors, branches

    def _open_parts(self, guess: int, candidates: Candidates) -> tuple[Candidates, ...]:
        """The parts whose cost may be above their floor, largest first: one or two codes always fill a tree."""
        row = self._rows[guess]
        parts = defaultdict(list)
        for code in candidates:
            parts[row[code]].append(code)
        return tuple(sorted([tuple(part) for part in parts.values() if len(part) > 2], key=len, reverse=True))


@cache
def _filled_trees(branches: int, largest: int) -> list[int]:
    """By number of codes, the cost if every guess could hit one code and split the rest evenly in `branches` parts."""
    costs = [0]
    depth = 1
    while len(costs) <= largest:
        for _ in range(min(branches ** (depth - 1), largest)):
            costs.append(costs[-1] + depth)
        depth += 1
    return costs
