"""What a tally says of its map."""

from collections.abc import Sequence
from statistics import median
from typing import TypedDict

from club.arena.standings import compute_interval
from skirmish.playtests.tallies import WIN_PARTS, Tally

CONFIDENCE = 0.95


class Rate(TypedDict):
    winRate: float
    low: float
    high: float


class Length(TypedDict):
    rounds: int
    games: int


class Report(TypedDict):
    games: int
    medianRounds: float
    starts: list[Rate]
    """These are in the order of `startPoints`. With teams, a start wins when its team does."""
    fairShare: float
    """Each start of an even map has this win rate."""
    even: bool
    """The interval of every start holds the fair share."""
    confidence: float
    """The intervals of all the starts hold together with this confidence, so each is wider than it would be alone."""
    places: list[Rate]
    """These are the places in the order of play."""
    lengths: list[Length]
    """Every length from the shortest game to the longest is listed."""
    limitShare: float
    walks: list[list[int]]
    fights: list[list[int]]


def write_report(tally: Tally) -> Report:
    games, seats, fair = tally.games, len(tally.start_wins), round(1 / tally.sides, 4)
    rounds = [index + 1 for index, count in enumerate(tally.lengths) for _ in range(count)]
    # With two starts, one rate decides the other. Otherwise each start takes its part of the risk of a false alarm.
    confidence = 1 - (1 - CONFIDENCE) / (seats if seats > 2 else 1)
    starts = [_write_rate(parts, games, games, confidence) for parts in tally.start_wins]
    return Report(
        games=games,
        medianRounds=median(rounds or [0]),
        starts=starts,
        fairShare=fair,
        even=all(start["low"] <= fair <= start["high"] for start in starts),
        confidence=CONFIDENCE,
        # A place keeps its dice through a deal, so only whole deals count as independent trials of it.
        places=[_write_rate(parts, games, games / seats, confidence) for parts in tally.place_wins],
        lengths=[
            Length(rounds=length, games=tally.lengths[length - 1])
            for length in (range(rounds[0], rounds[-1] + 1) if rounds else ())
        ],
        limitShare=round(tally.limited / (games or 1), 4),
        walks=_write_matrix(tally.walks, tally.size),
        fights=_write_matrix(tally.fights, tally.size),
    )


def _write_rate(parts: int, games: int, trials: float, confidence: float) -> Rate:
    if not games:
        return Rate(winRate=0, low=0, high=1)
    rate = parts / WIN_PARTS / games
    low, high = compute_interval(rate, trials, confidence)
    return Rate(winRate=round(rate, 4), low=round(low, 4), high=round(high, 4))


def _write_matrix(counts: Sequence[int], size: int) -> list[list[int]]:
    return [list(counts[row * size : (row + 1) * size]) for row in range(size)]
