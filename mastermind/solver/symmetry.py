"""Skip the guesses that are the same as another one but for the order of the pegs and the names of the colours.

Symmetries are looked for in the candidates themselves, not in the rows that led to them, and each is checked against
every candidate before use. One that goes unnoticed costs time, never exactness.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations

import numpy as np

from mastermind.solver.space import Numbers, Space


def list_distinct_guesses(space: Space, candidates: Numbers) -> Numbers:
    """Return the lowest guess of each family whose members split the candidates alike, in rising order."""
    lowest = space.guesses
    mappings: list[Numbers] = []
    for order, renaming in _find_likely_symmetries(space, candidates):
        if not np.array_equal(np.sort(space.weights[order] @ renaming[space.digits[:, candidates]]), candidates):
            continue
        mapping = np.zeros(1, dtype=np.intp)
        for weight in space.weights[order]:
            mapping = np.add.outer(mapping, renaming * weight).ravel()
        if not np.array_equal(lowest[mapping], lowest):
            mappings.append(mapping)
            lowest = _propagate_lowest(lowest, mappings)
    return np.flatnonzero(lowest == space.guesses)


def _find_likely_symmetries(space: Space, candidates: Numbers) -> Iterator[tuple[Numbers, Numbers]]:
    """Yield each order of pegs and renaming of colours that keeps how often each colour stands on each peg."""
    pegs, colors = space.variant.pegs, space.variant.colors
    counts = np.array([np.bincount(peg, minlength=colors) for peg in space.digits[:, candidates]])
    profiles = [tuple(profile) for profile in counts.T.tolist()]
    for first, second in combinations(range(colors), 2):
        if profiles[first] == profiles[second]:
            renaming = np.arange(colors)
            renaming[[first, second]] = second, first
            yield np.arange(pegs), renaming
    ranked_colors = sorted(range(colors), key=profiles.__getitem__)
    for order in _list_peg_swaps(pegs):
        moved_profiles = [tuple(profile[peg] for peg in order) for profile in profiles]
        if sorted(moved_profiles) == sorted(profiles):
            renaming = np.empty(colors, dtype=np.intp)
            renaming[sorted(range(colors), key=moved_profiles.__getitem__)] = ranked_colors
            yield np.array(order), renaming


@cache
def _list_peg_swaps(pegs: int) -> list[tuple[int, ...]]:
    """Return the orders that undo themselves. They are few, and combine into nearly every symmetry met in play."""
    return [order for order in permutations(range(pegs)) if all(order[order[peg]] == peg for peg in order)][1:]


def _propagate_lowest(lowest: Numbers, mappings: list[Numbers]) -> Numbers:
    while True:
        before = lowest
        for mapping in mappings:
            lowest = np.minimum(lowest, lowest[mapping])
        if np.array_equal(lowest, before):
            return lowest
