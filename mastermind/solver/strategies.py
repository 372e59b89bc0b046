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
from mastermind.solver.players import EXACT_UP_TO, is_exact, player_of
from mastermind.solver.space import Numbers, Space
from mastermind.solver.symmetry import distinct_guesses

Progress = Callable[[int, int], object]

# Below this many candidates, finding symmetries takes longer than ranking every guess.
_SYMMETRY_FROM = 24


class Strategy(StrEnum):
    OPTIMAL = "optimal"
    """The fewest guesses in all."""
    KNUTH = "knuth"
    """The guess whose largest part is smallest."""
    MOST_PARTS = "most-parts"
    """Kooi's rule: the guess with the most parts."""


@dataclass(frozen=True)
class Solution:
    opening: Code
    distribution: dict[int, int]
    """How many codes take each number of guesses, in rising order."""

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
    """Call `progress(codes found, codes in all)` at the start and after each code."""
    space, choose = _chooser(variant, Strategy(strategy))
    found: Counter[int] = Counter()

    def report() -> None:
        if progress is not None:
            progress(found.total(), len(space.codes))

    def play(candidates: Numbers, turn: int) -> int:
        guess = choose(candidates)
        for outcome, part in space.split(guess, candidates).items():
            if outcome == space.win:
                found[turn] += 1
                report()
            else:
                play(part, turn + 1)
        return guess

    report()
    opening = play(space.codes, 1)
    return Solution(space.code(opening), dict(sorted(found.items())))


def _chooser(variant: Variant, strategy: Strategy) -> tuple[Space, Callable[[Numbers], int]]:
    if strategy is not Strategy.OPTIMAL:
        space = Space(variant)
        return space, partial(_greedy_guess, space, _largest_part if strategy is Strategy.KNUTH else _empty_parts)
    if not is_exact(variant):
        raise Refusal(
            "GAME_TOO_LARGE",
            Phrase(
                "The optimal strategy handles up to {limit} different guesses, and {pegs} pegs with {colors} colours "
                "make {count}. Choose knuth or most-parts.",
                limit=EXACT_UP_TO,
                pegs=variant.pegs,
                colors=variant.colors,
                count=variant.colors**variant.pegs,
            ),
        )
    player = player_of(variant)
    return player.space, player.best_guess


def _largest_part(sizes: Numbers) -> Numbers:
    return np.asarray(sizes.max(axis=1))


def _empty_parts(sizes: Numbers) -> Numbers:
    return np.asarray((sizes == 0).sum(axis=1))


def _greedy_guess(space: Space, penalty: Callable[[Numbers], Numbers], candidates: Numbers) -> int:
    """As in the published strategies, a tie goes to a candidate, then to the first guess in dictionary order."""
    if len(candidates) <= 2:
        return int(candidates[0])
    if len(candidates) <= len(space.pins):
        telling = candidates[
            np.concatenate([sizes.max(axis=1) for sizes in space.part_sizes(candidates, candidates)]) == 1
        ]
        if len(telling):
            return int(telling[0])
    guesses = distinct_guesses(space, candidates) if len(candidates) >= _SYMMETRY_FROM else space.guesses
    ranks = [2 * penalty(sizes) - sizes[:, space.win] for sizes in space.part_sizes(guesses, candidates)]
    return int(guesses[np.concatenate(ranks).argmin()])
