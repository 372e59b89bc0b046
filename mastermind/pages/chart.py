"""Lay out the review's bar chart of the codes left after each guess."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

WIDTH, BASELINE, MAX_HEIGHT, MIN_HEIGHT, MAX_BAR_WIDTH = 320, 130, 110, 4, 36
# With more bars than this, there is no room for a figure above each.
MAX_LABELLED_BARS = 8


class Bar(NamedTuple):
    codes: int
    labelled: bool
    x: int
    y: int
    width: int
    height: int
    middle: int


def build_bars(counts: Sequence[int]) -> list[Bar]:
    """Return a bar for each count. The scale is logarithmic, so that equally good guesses make equal steps."""
    slot = WIDTH / len(counts)
    width = round(min(0.75 * slot, MAX_BAR_WIDTH))
    bars = []
    for index, codes in enumerate(counts):
        height = round(MIN_HEIGHT + (MAX_HEIGHT - MIN_HEIGHT) * log(codes) / log(counts[0]))
        middle = round((index + 0.5) * slot)
        labelled = len(counts) <= MAX_LABELLED_BARS or index in (0, len(counts) // 2, len(counts) - 1)
        bars.append(Bar(codes, labelled, middle - width // 2, BASELINE - height, width, height, middle))
    return bars
