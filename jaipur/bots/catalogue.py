"""Every move that a game can hold, numbered, so that NumPy can list the legal ones for many tables at once."""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jaipur import rules
from jaipur.rules import GOODS, HAND_LIMIT, MARKET_SIZE, Card

Counts = NDArray[np.int16]
"""Counts are small whole numbers. The last axis runs over moves or tables."""
Indexes = NDArray[np.intp]
Floats = NDArray[np.floating[Any]]

KINDS = len(Card)
CAMEL = list(Card).index(Card.CAMEL)

_BYTES = 1 << 8 * np.arange(8, dtype=np.uint64)
_GUARDS = np.uint64(0x8080808080808080)
_MARKET_DIGITS = (MARKET_SIZE + 1) ** np.arange(len(GOODS))


class Catalogue(NamedTuple):
    taken: Counts
    """This is indexed by kind of card, then by move, like `given` and `sold`."""
    given: Counts
    sold: Counts
    exchanges: NDArray[np.bool_]
    """This says which moves are exchanges."""
    offers: Indexes
    """These are the moves that each market allows, one market after another, exchanges last."""
    needs: NDArray[np.uint64]
    """Each offer needs these cards and this room in the hand, packed one byte each."""
    spans: Indexes
    """Each market's key gives where its offers start, how many there are, and how many are not exchanges."""

    def list_legal_moves(
        self, market: Counts, owned: Counts, may_exchange: NDArray[np.bool_]
    ) -> tuple[Indexes, Indexes]:
        """Return the legal moves of all the tables, as pairs of a table and a move, in the order of the tables."""
        start, with_exchanges, without_exchanges = self.spans[:, _MARKET_DIGITS @ market[:CAMEL]]
        sizes = np.where(may_exchange, with_exchanges, without_exchanges)
        ends = sizes.cumsum()
        offers = np.arange(ends[-1]) + np.repeat(start - ends + sizes, sizes)
        resources = _pack_bytes(np.vstack([owned, HAND_LIMIT - owned[:CAMEL].sum(axis=0)]))
        (met,) = _covers(np.repeat(resources, sizes), self.needs[offers]).nonzero()
        return np.repeat(np.arange(len(sizes)), sizes)[met], self.offers[offers[met]]

    def get_move(self, number: int) -> rules.Move:
        taken, given, sold = (_expand_counts(counts[:, number]) for counts in (self.taken, self.given, self.sold))
        if sold:
            return rules.Sell(sold[0], len(sold))
        if given:
            return rules.Exchange(taken, given)
        return rules.TakeCamels() if Card.CAMEL in taken else rules.TakeGood(taken[0])


@cache
def get_catalogue() -> Catalogue:
    taken, given, sold = np.concatenate(
        [_list_takes_and_sales(), *map(_list_exchanges, range(2, MARKET_SIZE + 1))], axis=2
    )
    room = np.maximum((taken - given)[:CAMEL].sum(axis=0), 0)
    needs, wanted, exchanges = _pack_bytes(np.vstack([given + sold, room])), _pack_bytes(taken), given.any(axis=0)
    spans = np.zeros((3, (MARKET_SIZE + 1) ** len(GOODS)), np.intp)
    offers, start = [], 0
    for market in list_card_sets(MARKET_SIZE).T:
        whole_herd = (taken[CAMEL] == 0) | (taken[CAMEL] == market[CAMEL])
        (allowed,) = (_covers(_pack_bytes(market), wanted) & whole_herd).nonzero()
        spans[:, _MARKET_DIGITS @ market[:CAMEL]] = start, len(allowed), (~exchanges[allowed]).sum()
        offers.append(allowed)
        start += len(allowed)
    every_offer = np.concatenate(offers)
    return Catalogue(taken, given, sold, exchanges, every_offer, needs[every_offer], spans)


def count_by_kind(cards: rules.Cards) -> list[int]:
    return [cards.count(card) for card in Card]


def _expand_counts(counts: Counts) -> rules.Cards:
    return tuple(card for card, count in zip(Card, counts, strict=True) for _ in range(count))


def _list_takes_and_sales() -> Counts:
    nothing = count_by_kind(())
    takes = [(good,) for good in GOODS] + [(Card.CAMEL,) * size for size in range(1, MARKET_SIZE + 1)]
    sales = [(good,) * size for good in GOODS for size in range(rules.get_smallest_sale(good), HAND_LIMIT + 1)]
    moves = [(count_by_kind(cards), nothing, nothing) for cards in takes]
    moves += [(nothing, nothing, count_by_kind(cards)) for cards in sales]
    return np.array(moves, np.int16).transpose(1, 2, 0)


def _list_exchanges(size: int) -> Counts:
    gives = list_card_sets(size)
    takes = gives[:, gives[CAMEL] == 0]
    take, give = (takes.T @ gives == 0).nonzero()
    return np.stack([takes[:, take], gives[:, give], np.zeros_like(gives[:, give])])


def list_card_sets(size: int) -> Counts:
    return np.array([count_by_kind(cards) for cards in combinations_with_replacement(Card, size)], np.int16).T


def _pack_bytes(counts: Counts) -> NDArray[np.uint64]:
    return np.asarray(_BYTES[: len(counts)] @ counts.astype(np.uint64))


def _covers(resources: NDArray[np.uint64], needs: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Return whether each byte of `resources` is at least that of `needs`. One that is not borrows its guard bit."""
    return np.asarray(((resources | _GUARDS) - needs) & _GUARDS == _GUARDS)
