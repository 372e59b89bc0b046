"""What a benchmark reports."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import comb
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    work: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    # What the value was worked out from, such as both sides of a ratio.
    detail: str = ""

    @property
    def met(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def median_interval(values: Sequence[float]) -> tuple[float, float]:
    """The two values between which the true median lies, with at least 95% confidence. It takes six or more."""
    ordered, count = sorted(values), len(values)
    tails = accumulate(comb(count, below) / 2**count for below in range(count))
    rank = max(place for place, tail in enumerate(tails) if tail <= 0.025)
    return ordered[rank], ordered[-1 - rank]


def peak_megabytes() -> float:
    """The most memory that this process has held. Linux only: `getrusage` would count its parent's peak too."""
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())
    return int(kilobytes) / 1024
