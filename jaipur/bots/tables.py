"""The rules again, for thousands of imagined tables at once. The tests hold them to `jaipur.rules`, move by move.

A table is a column of counts, and "mine" is the player who is to move or has just moved. Unlike the real game, a
bonus token is worth the average of its pile, and the tie-breaks are left out.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from jaipur import rules
from jaipur.bots.catalogue import CAMEL, KINDS, Counts, Indexes, catalogue, counted
from jaipur.bots.simple import AVERAGE_BONUS, PATIENCE
from jaipur.rules import GOODS, HAND_LIMIT, MARKET_SIZE, Card

MARKET = slice(0, 7)
MINE = slice(7, 14)
"""The hand, then the herd."""
THEIRS = slice(14, 21)
MINE_SEEN = slice(21, 27)
THEIRS_SEEN = slice(27, 33)
UNSEEN = slice(33, 40)
"""What I cannot see: the deck and the rest of their hand."""
PILES = slice(40, 46)
BONUSES = slice(46, 49)
LEAD, DECK, EXCHANGES = 49, 50, 51
ROWS = 52
MY_HERD, THEIR_HERD = MINE.start + CAMEL, THEIRS.start + CAMEL
MY_HAND, THEIR_HAND = slice(MINE.start, MY_HERD), slice(THEIRS.start, THEIR_HERD)

_MOST = HAND_LIMIT + MARKET_SIZE + 1
_HEIGHTS = max(map(len, rules.GOODS_TOKENS.values())) + 1
_PRICES = np.array(
    [
        sum(pile[max(len(pile) - height, 0) :][:count])
        for pile in rules.GOODS_TOKENS.values()
        for height in range(_HEIGHTS)
        for count in range(_MOST)
    ],
    np.int16,
)
_GOOD_STARTS = np.arange(len(GOODS), dtype=np.int16)[:, None] * _HEIGHTS * _MOST
_AVERAGE_BONUSES = np.array(list(AVERAGE_BONUS.values()), np.int16)[:, None]
_KINDS = np.arange(KINDS)[:, None]


def prices(piles: Counts, cards: Counts) -> Counts:
    """What the goods tokens would pay for that many cards of each good."""
    return _PRICES.take(_GOOD_STARTS + piles * _MOST + cards)


def imagine(known: rules.Knowledge, worlds: int, generator: np.random.Generator) -> tuple[Counts, Counts]:
    """Tables that agree with what a seat knows, and the order of each one's deck."""
    other = known.opponent
    unknown = other.hand_count - len(other.seen)
    cards = np.repeat(np.arange(KINDS, dtype=np.int16), counted(known.unseen))
    goods, camels = cards[cards != CAMEL], cards[cards == CAMEL]
    shuffled = generator.permuted(np.tile(goods[:, None], worlds), axis=0)
    decks = generator.permuted(np.vstack([shuffled[unknown:], np.tile(camels[:, None], worlds)]), axis=0)
    tables = np.tile(_visible(known), worlds)
    tables[THEIRS] += (shuffled[:unknown, None] == _KINDS).sum(axis=0)
    return tables, decks


def laid_out(positions: Sequence[rules.Position]) -> tuple[Counts, Counts]:
    """Real positions, with decks of one length, as tables and decks. This is for self-play: it hides nothing."""
    tables = np.hstack([_visible(rules.build_knowledge(position, position.turn)) for position in positions])
    tables[THEIR_HAND] = np.array([counted(p.players[1 - p.turn].hand)[:CAMEL] for p in positions]).T
    kinds = {card: kind for kind, card in enumerate(Card)}
    return tables, np.array([[kinds[card] for card in reversed(p.deck)] for p in positions], np.int16).T


def _visible(known: rules.Knowledge) -> Counts:
    me, other = known.me, known.opponent
    table = np.zeros(ROWS, np.int16)
    table[MARKET], table[UNSEEN] = counted(known.market), counted(known.unseen)
    table[MINE], table[THEIRS] = counted(me.hand), counted(other.seen)
    table[MY_HERD], table[THEIR_HERD] = me.herd, other.herd
    table[MINE_SEEN], table[THEIRS_SEEN] = counted(me.seen)[:CAMEL], counted(other.seen)[:CAMEL]
    table[PILES] = [len(known.tokens[good]) for good in GOODS]
    table[BONUSES] = [known.bonuses_left[size] for size in AVERAGE_BONUS]
    table[LEAD] = me.score - sum(other.tokens) - sum(AVERAGE_BONUS[size] for size in other.bonus_piles)
    table[DECK], table[EXCHANGES] = known.deck_count, min(known.exchanges_in_a_row, PATIENCE)
    return table[:, None]


def legal(tables: Counts, *, patient: bool = False) -> tuple[Indexes, Indexes]:
    """Pairs of a table and a move. Unless `patient`, exchanges are left out after `PATIENCE` in a row."""
    return catalogue().legal(tables[MARKET], tables[MINE], (tables[EXCHANGES] < PATIENCE) | patient)


def played(tables: Counts, moves: Indexes) -> Counts:
    """Each table after its move but before the refill, so still holding nothing that the mover could not know."""
    change = _changes().take(moves, axis=1)
    after = tables + change
    after[LEAD] += prices(tables[PILES], -change[PILES]).sum(axis=0)
    after[LEAD] += (_AVERAGE_BONUSES * ((change[BONUSES] < 0) & (tables[BONUSES] > 0))).sum(axis=0)
    after[EXCHANGES] *= change[EXCHANGES]
    for rows in (MINE_SEEN, PILES, BONUSES):
        np.maximum(after[rows], 0, out=after[rows])
    return after


@cache
def _changes() -> Counts:
    moves = catalogue()
    change = np.zeros((ROWS, moves.taken.shape[1]), np.int16)
    change[MARKET] = moves.given - moves.taken
    change[MINE] = moves.taken - moves.given - moves.sold
    change[MINE_SEEN] = change[MY_HAND]
    change[PILES] = -moves.sold[:CAMEL]
    change[BONUSES] -= np.minimum(moves.sold.sum(axis=0), max(AVERAGE_BONUS)) == np.array(list(AVERAGE_BONUS))[:, None]
    change[DECK] = change[MARKET].sum(axis=0)
    change[EXCHANGES] = moves.given.any(axis=0)
    return change


def ended(after: Counts) -> NDArray[np.bool_]:
    """Which `played` tables end the round. `DECK` already counts the refill, so it is negative if that fails."""
    return np.asarray((after[DECK] < 0) | ((after[PILES] == 0).sum(axis=0) >= rules.PILES_TO_END))


def margin(after: Counts) -> Counts:
    """By how much the mover wins if the round ends here."""
    return np.asarray(after[LEAD] + rules.CAMEL_TOKEN * np.sign(after[MY_HERD] - after[THEIR_HERD]))


def handed_over(after: Counts, decks: Counts, worlds: Indexes) -> Counts:
    """`played` tables that go on, refilled and turned to the other player. `worlds` picks their `decks`."""
    tables = after.copy()
    gaps = MARKET_SIZE - after[MARKET].sum(axis=0)
    for place in range(gaps.max(initial=0)):
        (short,) = (gaps > place).nonzero()
        kinds = decks[after[DECK, short] + place, worlds[short]]
        tables[MARKET][kinds, short] += 1
        tables[UNSEEN][kinds, short] -= 1
    tables[UNSEEN][:CAMEL] += after[MY_HAND] - after[MINE_SEEN] - after[THEIR_HAND] + after[THEIRS_SEEN]
    tables[MINE], tables[THEIRS] = after[THEIRS], after[MINE]
    tables[MINE_SEEN], tables[THEIRS_SEEN] = after[THEIRS_SEEN], after[MINE_SEEN]
    tables[LEAD] = -after[LEAD]
    return tables
