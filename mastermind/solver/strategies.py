"""Play a strategy against every code of a variant, and count the guesses."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

import numpy as np

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from mastermind.rules import Code, Variant
from mastermind.solver.players import MAX_EXACT_GUESSES, get_player, is_exact
from mastermind.solver.space import Numbers, Space
from mastermind.solver.symmetry import list_distinct_guesses

Progress = Callable[[int, int], object]

# Below this many candidates, finding symmetries takes longer than ranking every guess.
_MIN_CANDIDATES_FOR_SYMMETRY = 24


class Strategy(StrEnum):
    OPTIMAL = "optimal"
    """Take the fewest guesses in all."""
    KNUTH = "knuth"
    """Choose the guess whose largest part is smallest."""
    MOST_PARTS = "most-parts"
    """Choose the guess with the most parts, as Kooi does."""


@dataclass(frozen=True)
class Solution:
    opening: Code
    distribution: dict[int, int]
    """This maps each number of guesses, in rising order, to how many codes take it."""

    @property
    def codes(self) -> int:
        return sum(self.distribution.values())

    @property
    def total(self) -> int:
        return sum(guesses * codes for guesses, codes in self.distribution.items())

    @property
    def mean(self) -> float:
        return self.total / self.codes

    @property
    def worst_case(self) -> int:
        return max(self.distribution)


def solve(variant: Variant, strategy: Strategy = Strategy.OPTIMAL, progress: Progress | None = None) -> Solution:
    """Play against every code, and call `progress(codes found, codes in all)` at the start and after each."""
    space, choose = _build_chooser(variant, Strategy(strategy))
    distribution: Counter[int] = Counter()

    def report() -> None:
        if progress is not None:
            progress(distribution.total(), len(space.codes))

    def play(candidates: Numbers, turn: int) -> int:
        guess = choose(candidates)
        for outcome, part in space.split(guess, candidates).items():
            if outcome == space.win:
                distribution[turn] += 1
                report()
            else:
                play(part, turn + 1)
        return guess

    report()
    opening = play(space.codes, 1)
    return Solution(space.decode(opening), dict(sorted(distribution.items())))


def _build_chooser(variant: Variant, strategy: Strategy) -> tuple[Space, Callable[[Numbers], int]]:
    if strategy is not Strategy.OPTIMAL:
        space = Space(variant)
        return space, partial(
            _choose_greedily, space, _measure_largest_part if strategy is Strategy.KNUTH else _count_empty_parts
        )
    if not is_exact(variant):
        raise Refusal(
            "GAME_TOO_LARGE",
            Phrase(
                "The optimal strategy handles up to {limit} different guesses, and {pegs} pegs with {colors} colours "
                "make {count}. Choose knuth or most-parts.",
                limit=MAX_EXACT_GUESSES,
                pegs=variant.pegs,
                colors=variant.colors,
                count=variant.colors**variant.pegs,
            ),
        )
    player = get_player(variant)
    return player.space, player.choose_guess


def _measure_largest_part(sizes: Numbers) -> Numbers:
    return np.asarray(sizes.max(axis=1))


def _count_empty_parts(sizes: Numbers) -> Numbers:
    return np.asarray((sizes == 0).sum(axis=1))


def _choose_greedily(space: Space, penalty: Callable[[Numbers], Numbers], candidates: Numbers) -> int:
    """Minimise the penalty. As published, a tie goes to a candidate, then to the first guess in dictionary order."""
    if len(candidates) <= 2:
        return int(candidates[0])
    if len(candidates) <= len(space.pins):
        perfect_guesses = candidates[
            np.concatenate([sizes.max(axis=1) for sizes in space.count_part_sizes(candidates, candidates)]) == 1
        ]
        if len(perfect_guesses):
            return int(perfect_guesses[0])
    guesses = (
        list_distinct_guesses(space, candidates) if len(candidates) >= _MIN_CANDIDATES_FOR_SYMMETRY else space.guesses
    )
    ranks = [2 * penalty(sizes) - sizes[:, space.win] for sizes in space.count_part_sizes(guesses, candidates)]
    return int(guesses[np.concatenate(ranks).argmin()])
