"""Win rates, with intervals that respect the mirrored deals."""

from collections.abc import Sequence
from statistics import NormalDist, fmean, pvariance
from typing import NamedTuple

# These are the outcomes of two independent games. They keep a run of like pairs from passing for certainty.
_NEUTRAL_PAIRS = [0, 0.5, 0.5, 1]


class Score(NamedTuple):
    """The result of one game, from the side of one player."""

    share: float
    """The share is 1 for a win, 0.5 for a draw and 0 for a loss."""
    margin: int


class Standing(NamedTuple):
    wins: int
    draws: int
    losses: int
    rate: float
    """A draw counts as half a win."""
    low: float
    high: float
    margin: float


def compute_interval(rate: float, size: float, confidence: float = 0.95) -> tuple[float, float]:
    """Return Wilson's interval for a rate that was seen in `size` independent trials."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (rate + z**2 / (2 * size)) / (1 + z**2 / size)
    half_width = z * (rate * (1 - rate) / size + z**2 / (4 * size**2)) ** 0.5 / (1 + z**2 / size)
    return max(centre - half_width, 0), min(centre + half_width, 1)


def compute_standing(games: Sequence[Score], games_per_deal: int = 2) -> Standing:
    """Return the win rate over whole deals, with Wilson's 95% interval.

    The games of one deal are not independent: a deal may favour one seat, or one style of play. So the interval is
    that of as many independent games as would give a rate as steady as that of the deals.
    """
    shares = [game.share for game in games]
    deals = [fmean(each) for each in zip(*[iter(shares)] * games_per_deal, strict=True)]
    padded = deals + _NEUTRAL_PAIRS
    rate, size = fmean(shares), len(deals) * fmean(padded) * (1 - fmean(padded)) / pvariance(padded)
    low, high = compute_interval(rate, size)
    return Standing(
        shares.count(1), shares.count(0.5), shares.count(0), rate, low, high, fmean(g.margin for g in games)
    )
