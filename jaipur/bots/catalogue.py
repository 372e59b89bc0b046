"""Every move that a game can hold, numbered, so that NumPy can list the legal ones for many tables at once."""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jaipur import rules
from jaipur.rules import GOODS, HAND_LIMIT, MARKET_SIZE, Card

Counts = NDArray[np.int16]
"""Small whole numbers. The last axis runs over moves or tables."""
Indexes = NDArray[np.intp]

KINDS = len(Card)
CAMEL = list(Card).index(Card.CAMEL)

_BYTES = 1 << 8 * np.arange(8, dtype=np.uint64)
_GUARDS = np.uint64(0x8080808080808080)
_MARKET_DIGITS = (MARKET_SIZE + 1) ** np.arange(len(GOODS))


class Catalogue(NamedTuple):
    taken: Counts
    """By kind of card, then by move, like `given` and `sold`."""
    given: Counts
    sold: Counts
    offers: Indexes
    """The moves that each market allows, one market after another, exchanges last."""
    needs: NDArray[np.uint64]
    """For each offer, the cards and the room in the hand that it takes, one byte each."""
    spans: Indexes
    """For each market's key: where its offers start, how many there are, and how many without the exchanges."""

    def legal(self, market: Counts, held: Counts, may_exchange: NDArray[np.bool_]) -> tuple[Indexes, Indexes]:
        """The legal moves of all the tables, as pairs of a table and a move, in the order of the tables."""
        start, with_exchanges, without_exchanges = self.spans[:, _MARKET_DIGITS @ market[:CAMEL]]
        sizes = np.where(may_exchange, with_exchanges, without_exchanges)
        ends = sizes.cumsum()
        offers = np.arange(ends[-1]) + np.repeat(start - ends + sizes, sizes)
        means = _packed(np.vstack([held, HAND_LIMIT - held[:CAMEL].sum(axis=0)]))
        (met,) = _covers(np.repeat(means, sizes), self.needs[offers]).nonzero()
        return np.repeat(np.arange(len(sizes)), sizes)[met], self.offers[offers[met]]

    def move(self, number: int) -> rules.Move:
        taken, given, sold = (_cards(counts[:, number]) for counts in (self.taken, self.given, self.sold))
        if sold:
            return rules.Sell(sold[0], len(sold))
        if given:
            return rules.Exchange(taken, given)
        return rules.TakeCamels() if Card.CAMEL in taken else rules.TakeGood(taken[0])


@cache
def catalogue() -> Catalogue:
    taken, given, sold = np.concatenate([_takes_and_sales(), *map(_exchanges, range(2, MARKET_SIZE + 1))], axis=2)
    room = np.maximum((taken - given)[:CAMEL].sum(axis=0), 0)
    needs, wanted, exchanges = _packed(np.vstack([given + sold, room])), _packed(taken), given.any(axis=0)
    spans = np.zeros((3, (MARKET_SIZE + 1) ** len(GOODS)), np.intp)
    offers, start = [], 0
    for market in _handfuls(MARKET_SIZE).T:
        whole_herd = (taken[CAMEL] == 0) | (taken[CAMEL] == market[CAMEL])
        (allowed,) = (_covers(_packed(market), wanted) & whole_herd).nonzero()
        spans[:, _MARKET_DIGITS @ market[:CAMEL]] = start, len(allowed), (~exchanges[allowed]).sum()
        offers.append(allowed)
        start += len(allowed)
    every_offer = np.concatenate(offers)
    return Catalogue(taken, given, sold, every_offer, needs[every_offer], spans)


def counted(cards: rules.Cards) -> list[int]:
    return [cards.count(card) for card in Card]


def _cards(counts: Counts) -> rules.Cards:
    return tuple(card for card, count in zip(Card, counts, strict=True) for _ in range(count))


def _takes_and_sales() -> Counts:
    nothing = counted(())
    takes = [(good,) for good in GOODS] + [(Card.CAMEL,) * size for size in range(1, MARKET_SIZE + 1)]
    sales = [(good,) * size for good in GOODS for size in range(rules.get_smallest_sale(good), HAND_LIMIT + 1)]
    moves = [(counted(cards), nothing, nothing) for cards in takes]
    moves += [(nothing, nothing, counted(cards)) for cards in sales]
    return np.array(moves, np.int16).transpose(1, 2, 0)


def _exchanges(size: int) -> Counts:
    gives = _handfuls(size)
    takes = gives[:, gives[CAMEL] == 0]
    take, give = (takes.T @ gives == 0).nonzero()
    return np.stack([takes[:, take], gives[:, give], np.zeros_like(gives[:, give])])


def _handfuls(size: int) -> Counts:
    return np.array([counted(cards) for cards in combinations_with_replacement(Card, size)], np.int16).T


def _packed(counts: Counts) -> NDArray[np.uint64]:
    return np.asarray(_BYTES[: len(counts)] @ counts.astype(np.uint64))


def _covers(means: NDArray[np.uint64], needs: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Whether each byte of `means` is at least that of `needs`: a byte that falls short borrows its guard bit."""
    return np.asarray(((means | _GUARDS) - needs) & _GUARDS == _GUARDS)
