"""Two players meet on paired deals: each deal is played twice, with the seats swapped."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from statistics import NormalDist, fmean, pvariance
from typing import NamedTuple

from jaipur import rules
from jaipur.bots import Level, choose_move
from jaipur.bots.simple import at_random, greedy

Contender = Callable[[rules.Knowledge, Random], rules.Move]

CONTENDERS = ("random", "greedy", *(level.value for level in Level))

_Z = NormalDist().inv_cdf(0.975)
_NEUTRAL_PAIRS = [0, 0.5, 0.5, 1]  # two independent games; they keep a run of like pairs from passing for certainty


class Game(NamedTuple):
    """From the side of the first contender."""

    share: float
    """1 for a win, 0.5 for a draw, 0 for a loss."""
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


def contender(name: str, iterations: int | None = None) -> Contender:
    yardsticks: dict[str, Contender] = {"random": at_random, "greedy": greedy}
    return yardsticks.get(name) or partial(choose_move, Level(name), iterations=iterations)


def play_round(position: rules.Position, seated: Sequence[Contender], generator: Random) -> rules.Result:
    while (result := rules.score_round(position)) is None:
        seat = position.turn
        position, _ = rules.apply(position, seat, seated[seat](rules.build_knowledge(position, seat), generator))
    return result


def paired_games(first: Contender, second: Contender, pairs: int, seed: int = 0) -> Iterator[Game]:
    """Two games a deal, the first contender starting the first of them."""
    for pair in range(pairs):
        position = rules.deal(Random(f"arena deal {seed} {pair}"))
        for seat, seated in enumerate([(first, second), (second, first)]):
            result = play_round(position, seated, Random(f"arena play {seed} {pair} {seat}"))
            share = 0.5 if result.winner is None else float(result.winner == seat)
            yield Game(share, result.players[seat].total - result.players[1 - seat].total)


def standing(games: Sequence[Game]) -> Standing:
    """The win rate over whole pairs, with Wilson's 95% interval.

    The two games of a pair are not independent: a deal may favour one seat, or one style of play. So the interval is
    that of as many independent games as would give a rate as steady as that of the pairs.
    """
    shares = [game.share for game in games]
    pairs = [(one + other) / 2 for one, other in zip(shares[::2], shares[1::2], strict=True)]
    padded = pairs + _NEUTRAL_PAIRS
    rate, size = fmean(shares), len(pairs) * fmean(padded) * (1 - fmean(padded)) / pvariance(padded)
    centre = (rate + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    reach = _Z * (rate * (1 - rate) / size + _Z**2 / (4 * size**2)) ** 0.5 / (1 + _Z**2 / size)
    low, high = max(centre - reach, 0), min(centre + reach, 1)
    return Standing(
        shares.count(1), shares.count(0.5), shares.count(0), rate, low, high, fmean(g.margin for g in games)
    )
