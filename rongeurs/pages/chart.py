"""Where the population chart puts each turn. Widths are percentages, so that its text keeps its size on a phone."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from rongeurs.models import TurnReport

MAX_TURNS = 40
BASELINE_Y, MAX_BAR_HEIGHT = 150, 128
FEWEST_SLOTS, MAX_LABELS = 12, 8


class Slice(NamedTuple):
    type: str
    y: int
    height: int


class Bar(NamedTuple):
    report: TurnReport
    current: bool
    labelled: bool
    x: str
    middle: str
    slices: list[Slice]


class Chart(NamedTuple):
    bars: list[Bar]
    width: str
    peak: int


def draw(turns: Sequence[TurnReport], current: int) -> Chart:
    slot = 100 / max(len(turns), FEWEST_SLOTS)
    peak = max(report.population for report in turns)
    every = ceil(len(turns) / MAX_LABELS)
    bars = []
    for place, report in enumerate(turns):
        levels = [
            BASELINE_Y - round(MAX_BAR_HEIGHT * total / (peak or 1))
            for total in accumulate(report.census.values(), initial=0)
        ]
        spans = zip(report.census, pairwise(levels), strict=True)
        slices = [Slice(type, top, bottom - top) for type, (bottom, top) in spans if top < bottom]
        labelled = (report.number - current) % every == 0
        x, middle = (f"{(place + part) * slot:.2f}%" for part in (0.1, 0.5))
        bars.append(Bar(report, report.number == current, labelled, x, middle, slices))
    return Chart(bars, f"{0.8 * slot:.2f}%", peak)
