"""Skip the guesses that are the same as another one but for the order of the pegs and the names of the colours.

Symmetries are looked for in the candidates themselves, not in the rows that led to them, and each is checked against
every candidate before use. One that goes unnoticed costs time, never exactness.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations

import numpy as np

from mastermind.solver.space import Numbers, Space


def distinct_guesses(space: Space, candidates: Numbers) -> Numbers:
    """The lowest guess of each family whose members split the candidates alike, in rising order."""
    lowest = space.guesses
    moves: list[Numbers] = []
    for order, renaming in _likely_symmetries(space, candidates):
        if not np.array_equal(np.sort(space.weights[order] @ renaming[space.digits[:, candidates]]), candidates):
            continue
        move = np.zeros(1, dtype=np.intp)
        for weight in space.weights[order]:
            move = np.add.outer(move, renaming * weight).ravel()
        if not np.array_equal(lowest[move], lowest):
            moves.append(move)
            lowest = _spread(lowest, moves)
    return np.flatnonzero(lowest == space.guesses)


def _likely_symmetries(space: Space, candidates: Numbers) -> Iterator[tuple[Numbers, Numbers]]:
    """Orders of pegs, each with a renaming of colours, that keep how often each colour stands on each peg."""
    pegs, colors = space.variant.pegs, space.variant.colors
    counts = np.array([np.bincount(peg, minlength=colors) for peg in space.digits[:, candidates]])
    profiles = [tuple(profile) for profile in counts.T.tolist()]
    for first, second in combinations(range(colors), 2):
        if profiles[first] == profiles[second]:
            renaming = np.arange(colors)
            renaming[[first, second]] = second, first
            yield np.arange(pegs), renaming
    ranked = sorted(range(colors), key=profiles.__getitem__)
    for order in _peg_swaps(pegs):
        moved = [tuple(profile[peg] for peg in order) for profile in profiles]
        if sorted(moved) == sorted(profiles):
            renaming = np.empty(colors, dtype=np.intp)
            renaming[sorted(range(colors), key=moved.__getitem__)] = ranked
            yield np.array(order), renaming


@cache
def _peg_swaps(pegs: int) -> list[tuple[int, ...]]:
    """The orders that undo themselves: few, and they combine into nearly every symmetry met in play."""
    return [order for order in permutations(range(pegs)) if all(order[order[peg]] == peg for peg in order)][1:]


def _spread(lowest: Numbers, moves: list[Numbers]) -> Numbers:
    while True:
        before = lowest
        for move in moves:
            lowest = np.minimum(lowest, lowest[move])
        if np.array_equal(lowest, before):
            return lowest
