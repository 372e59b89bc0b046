"""Where the review's chart puts the codes left after each guess."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

WIDTH, FLOOR, TALLEST, SHORTEST, WIDEST_BAR = 320, 130, 110, 4, 36
# With more bars than this, there is no room for a figure above each.
LABELLED_BARS = 8


class Bar(NamedTuple):
    codes: int
    labelled: bool
    x: int
    y: int
    width: int
    height: int
    middle: int


def bars(counts: Sequence[int]) -> list[Bar]:
    """The scale is logarithmic, since a guess divides the codes: equally good guesses make equal steps."""
    slot = WIDTH / len(counts)
    width = round(min(0.75 * slot, WIDEST_BAR))
    drawn = []
    for index, codes in enumerate(counts):
        height = round(SHORTEST + (TALLEST - SHORTEST) * log(codes) / log(counts[0]))
        middle = round((index + 0.5) * slot)
        labelled = len(counts) <= LABELLED_BARS or index in (0, len(counts) // 2, len(counts) - 1)
        drawn.append(Bar(codes, labelled, middle - width // 2, FLOOR - height, width, height, middle))
    return drawn
