"""The exact chance of having won a round that ends, when some bonus tokens are face down."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, product

import numpy as np

from jaipur.bots import tables as t
from jaipur.bots.catalogue import Counts, Floats
from jaipur.bots.simple import AVERAGE_BONUS
from jaipur.rules import BONUS_TOKENS

# Face-down tokens cannot move a margin by this many half points.
_REACH = 2 * sum(abs(value - AVERAGE_BONUS[size]) for size, pile in BONUS_TOKENS.items() for value in pile) + 1
_DIGITS = (max(map(len, BONUS_TOKENS.values())) + 1) ** np.arange(2 * len(BONUS_TOKENS))


def compute_chance(after: Counts, *, seen_bonuses: tuple[int, ...], own_move: bool) -> Floats:
    """Return the mover's chance in each round that ends, as judged by a seat that holds `seen_bonuses`.

    `own_move` says whether that seat is the mover. A draw counts half, and a certain result is exactly 0 or 1.
    """
    half_points = 2 * t.compute_margin(after) + t.break_tie(after)
    held = np.vstack([after[t.MY_BONUSES], after[t.THEIR_BONUSES]])
    if not own_move:
        half_points, held = -half_points, np.roll(held, len(BONUS_TOKENS), axis=0)
    _, distinct, copies = np.unique(_DIGITS @ held, return_index=True, return_inverse=True)
    seen = tuple(sorted(seen_bonuses))
    rows = np.array([_list_chances(seen, tuple(counts)) for counts in held.T[distinct].tolist()])
    chances = rows.reshape(-1, 2 * _REACH + 1)[copies, half_points.clip(-_REACH, _REACH) + _REACH]
    return np.asarray(chances if own_move else 1 - chances)


@lru_cache(maxsize=4096)
def _list_chances(seen: tuple[int, ...], held: tuple[int, ...]) -> Floats:
    """Return the seat's chance for each margin in half points, given its count of tokens by pile, then the other's."""
    swings = Counter({0: 1})
    for size, own, other in zip(BONUS_TOKENS, held, held[len(BONUS_TOKENS) :], strict=False):
        earlier, swings = swings, Counter()
        for (first, ways), (second, more_ways) in product(
            earlier.items(), _count_swings(size, seen, own, other).items()
        ):
            swings[first + second] += ways * more_ways
    margins = np.arange(-_REACH, _REACH + 1)[:, None] + 2 * np.array(list(swings))
    return np.asarray((np.sign(margins) + 1) @ list(swings.values()) / (2 * swings.total()))


def _count_swings(size: int, seen: tuple[int, ...], own: int, other: int) -> Counter[int]:
    """Count the ways in which one pile's face-down tokens move the margin, from where their average puts it."""
    face_down = [value - AVERAGE_BONUS[size] for value in (Counter(BONUS_TOKENS[size]) - Counter(seen)).elements()]
    drawn = own - sum(value in BONUS_TOKENS[size] for value in seen)
    return Counter(
        2 * sum(mine) - sum(both)
        for both in combinations(face_down, drawn + other)
        for mine in combinations(both, drawn)
    )
