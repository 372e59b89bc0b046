"""Two players meet on paired deals: each deal is played twice, with the seats swapped."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from statistics import NormalDist, fmean, pvariance
from typing import NamedTuple

from jaipur import rules
from jaipur.bots import Level, choose_move
from jaipur.bots.simple import choose_greedy_move, choose_random_move

Contender = Callable[[rules.Knowledge, Random], rules.Move]

CONTENDERS = ("random", "greedy", *(level.value for level in Level))

_Z = NormalDist().inv_cdf(0.975)
# These are the outcomes of two independent games. They keep a run of like pairs from passing for certainty.
_NEUTRAL_PAIRS = [0, 0.5, 0.5, 1]


class Game(NamedTuple):
    """The result of one game, from the side of the first contender."""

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


def get_contender(name: str, iterations: int | None = None) -> Contender:
    baselines: dict[str, Contender] = {"random": choose_random_move, "greedy": choose_greedy_move}
    return baselines.get(name) or partial(choose_move, Level(name), iterations=iterations)


def play_round(position: rules.Position, contenders: Sequence[Contender], generator: Random) -> rules.Result:
    while (result := rules.score_round(position)) is None:
        seat = position.turn
        position, _ = rules.apply(position, seat, contenders[seat](rules.build_knowledge(position, seat), generator))
    return result


def play_paired_games(first: Contender, second: Contender, pairs: int, seed: int = 0) -> Iterator[Game]:
    """Play each deal twice. The first contender begins the first game, and the second the other."""
    for pair in range(pairs):
        position = rules.deal(Random(f"arena deal {seed} {pair}"))
        for seat, contenders in enumerate([(first, second), (second, first)]):
            result = play_round(position, contenders, Random(f"arena play {seed} {pair} {seat}"))
            share = 0.5 if result.winner is None else float(result.winner == seat)
            yield Game(share, result.players[seat].total - result.players[1 - seat].total)


def compute_standing(games: Sequence[Game]) -> Standing:
    """Return the win rate over whole pairs, with Wilson's 95% interval.

    The two games of a pair are not independent: a deal may favour one seat, or one style of play. So the interval is
    that of as many independent games as would give a rate as steady as that of the pairs.
    """
    shares = [game.share for game in games]
    pairs = [(one + other) / 2 for one, other in zip(shares[::2], shares[1::2], strict=True)]
    padded = pairs + _NEUTRAL_PAIRS
    rate, size = fmean(shares), len(pairs) * fmean(padded) * (1 - fmean(padded)) / pvariance(padded)
    centre = (rate + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    half_width = _Z * (rate * (1 - rate) / size + _Z**2 / (4 * size**2)) ** 0.5 / (1 + _Z**2 / size)
    low, high = max(centre - half_width, 0), min(centre + half_width, 1)
    return Standing(
        shares.count(1), shares.count(0.5), shares.count(0), rate, low, high, fmean(g.margin for g in games)
    )
