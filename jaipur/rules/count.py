"""The count at the end of a round."""

from typing import NamedTuple

from jaipur.rules.cards import CAMEL_TOKEN
from jaipur.rules.position import Ending, Player, Position


class Tally(NamedTuple):
    """Three sums of points, then two counts of tokens."""

    goods: int
    bonus: int
    camel: int
    goods_tokens: int
    bonus_tokens: int

    @property
    def total(self) -> int:
        return self.goods + self.bonus + self.camel


class Result(NamedTuple):
    reason: Ending
    players: tuple[Tally, Tally]
    winner: int | None
    """None in a draw. Seat 0 is falsy: compare with None."""


def count(position: Position) -> Result | None:
    """None while the round goes on. Whoever resigns loses, whatever the points say."""
    if position.ending is None:
        return None
    first, second = position.players
    tallies = _tally(first, second), _tally(second, first)
    if position.resigned is not None:
        return Result(position.ending, tallies, 1 - position.resigned)
    ranks = [(tally.total, tally.bonus_tokens, tally.goods_tokens) for tally in tallies]
    return Result(position.ending, tallies, None if ranks[0] == ranks[1] else ranks.index(max(ranks)))


def _tally(player: Player, other: Player) -> Tally:
    return Tally(
        goods=sum(player.tokens),
        bonus=sum(player.bonuses),
        camel=CAMEL_TOKEN if player.herd > other.herd else 0,
        goods_tokens=len(player.tokens),
        bonus_tokens=len(player.bonuses),
    )
