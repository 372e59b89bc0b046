"""The count at the end of a round."""

from typing import NamedTuple

from jaipur.rules.cards import CAMEL_TOKEN
from jaipur.rules.position import Ending, Player, Position


class Tally(NamedTuple):
    """The first three fields are sums of points, and the last two are numbers of tokens."""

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
    """The winner is None in a draw. Seat 0 is falsy, so compare with None."""


def score_round(position: Position) -> Result | None:
    """Return the round's result, or None while it goes on. Whoever resigns loses, whatever the points say."""
    if position.ending is None:
        return None
    first, second = position.players
    tallies = _tally_player(first, second), _tally_player(second, first)
    if position.resigned is not None:
        return Result(position.ending, tallies, 1 - position.resigned)
    ranks = [(tally.total, tally.bonus_tokens, tally.goods_tokens) for tally in tallies]
    return Result(position.ending, tallies, None if ranks[0] == ranks[1] else ranks.index(max(ranks)))


def _tally_player(player: Player, other: Player) -> Tally:
    return Tally(
        goods=sum(player.tokens),
        bonus=sum(player.bonuses),
        camel=CAMEL_TOKEN if player.herd > other.herd else 0,
        goods_tokens=len(player.tokens),
        bonus_tokens=len(player.bonuses),
    )
