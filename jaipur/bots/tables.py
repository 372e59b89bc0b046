"""The rules again, for thousands of imagined tables at once. The tests compare them with `jaipur.rules`, move by move.

A table is a column of counts, and "mine" is the player who is to move or has just moved. Unlike the real game, a
bonus token is worth the average of its pile: the `odds` module allows for what it may really be worth.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from jaipur import rules
from jaipur.bots.catalogue import CAMEL, KINDS, Counts, Floats, Indexes, count_by_kind, get_catalogue
from jaipur.bots.simple import AVERAGE_BONUS, MAX_EXCHANGES_IN_A_ROW
from jaipur.rules import GOODS, HAND_LIMIT, MARKET_SIZE, Card

MARKET = slice(0, 7)
MINE = slice(7, 14)
"""These rows hold the hand, then the herd."""
THEIRS = slice(14, 21)
MINE_SEEN = slice(21, 27)
THEIRS_SEEN = slice(27, 33)
UNSEEN = slice(33, 40)
"""These rows count what the mover cannot see: the deck and the rest of the other hand."""
PILES = slice(40, 46)
BONUSES = slice(46, 49)
LEAD, DECK, EXCHANGES = 49, 50, 51
MY_BONUSES, THEIR_BONUSES = slice(52, 55), slice(55, 58)
"""These rows count the bonus tokens that each player has won, pile by pile."""
TOKEN_LEAD = 58
"""This row counts how many more goods tokens the mover has won."""
ROWS = 59
MY_HERD, THEIR_HERD = MINE.start + CAMEL, THEIRS.start + CAMEL
MY_HAND, THEIR_HAND = slice(MINE.start, MY_HERD), slice(THEIRS.start, THEIR_HERD)

_CARD_COUNTS = HAND_LIMIT + MARKET_SIZE + 1
_HEIGHTS = max(map(len, rules.GOODS_TOKENS.values())) + 1
_PRICES = np.array(
    [
        sum(pile[max(len(pile) - height, 0) :][:count])
        for pile in rules.GOODS_TOKENS.values()
        for height in range(_HEIGHTS)
        for count in range(_CARD_COUNTS)
    ],
    np.int16,
)
_GOOD_STARTS = np.arange(len(GOODS), dtype=np.int16)[:, None] * _HEIGHTS * _CARD_COUNTS
_AVERAGE_BONUSES = np.array(list(AVERAGE_BONUS.values()), np.int16)[:, None]
_KINDS = np.arange(KINDS)[:, None]
_FINGERPRINT = np.random.default_rng(0).integers(1 << 50, size=ROWS)


def get_prices(piles: Counts, cards: Counts) -> Counts:
    """Return what the goods tokens would pay for that many cards of each good."""
    return _PRICES.take(_GOOD_STARTS + piles * _CARD_COUNTS + cards)


def sample_worlds(known: rules.Knowledge, worlds: int, generator: np.random.Generator) -> tuple[Counts, Counts]:
    """Return random tables that agree with what a seat knows, and the order of each one's deck."""
    other = known.opponent
    unknown = other.hand_count - len(other.seen)
    cards = np.repeat(np.arange(KINDS, dtype=np.int16), count_by_kind(known.unseen))
    goods, camels = cards[cards != CAMEL], cards[cards == CAMEL]
    shuffled = generator.permuted(np.tile(goods[:, None], worlds), axis=0)
    decks = generator.permuted(np.vstack([shuffled[unknown:], np.tile(camels[:, None], worlds)]), axis=0)
    tables = np.tile(encode_knowledge(known), worlds)
    tables[THEIRS] += (shuffled[:unknown, None] == _KINDS).sum(axis=0)
    return tables, decks


def spread_worlds(known: rules.Knowledge, worlds: int, generator: np.random.Generator) -> tuple[Counts, Counts]:
    """Do as `sample_worlds`, but give each hidden place each card in about its fair share of the worlds.

    Each world is as likely as before (this is Latin hypercube sampling), and their average is steadier.
    """
    tables = np.tile(encode_knowledge(known), worlds)
    unknown = known.opponent.hand_count - len(known.opponent.seen)
    strata = generator.permuted(np.tile(np.arange(worlds), (unknown + known.deck_count, 1)), axis=1)
    shares = (strata + generator.random(strata.shape)) / worlds
    running, cards = tables[UNSEEN].cumsum(axis=0), np.empty(shares.shape, np.int16)
    for place, share in enumerate(shares):
        passed = running <= share * running[CAMEL - 1 if place < unknown else CAMEL]  # A hand holds no camel.
        cards[place] = passed.sum(axis=0)
        running -= ~passed
    tables[THEIRS] += (cards[:unknown, None] == _KINDS).sum(axis=0)
    return tables, cards[unknown:][::-1]


def encode_positions(positions: Sequence[rules.Position]) -> tuple[Counts, Counts]:
    """Turn positions whose decks have one length into tables and decks. This is for self-play: it hides nothing."""
    tables = np.hstack([encode_knowledge(rules.build_knowledge(position, position.turn)) for position in positions])
    tables[THEIR_HAND] = np.array([count_by_kind(p.players[1 - p.turn].hand)[:CAMEL] for p in positions]).T
    kinds = {card: kind for kind, card in enumerate(Card)}
    return tables, np.array([[kinds[card] for card in reversed(p.deck)] for p in positions], np.int16).T


def encode_knowledge(known: rules.Knowledge) -> Counts:
    """Return one table, in which the other hand holds only the cards that were seen."""
    me, other = known.me, known.opponent
    table = np.zeros(ROWS, np.int16)
    table[MARKET], table[UNSEEN] = count_by_kind(known.market), count_by_kind(known.unseen)
    table[MINE], table[THEIRS] = count_by_kind(me.hand), count_by_kind(other.seen)
    table[MY_HERD], table[THEIR_HERD] = me.herd, other.herd
    table[MINE_SEEN], table[THEIRS_SEEN] = count_by_kind(me.seen)[:CAMEL], count_by_kind(other.seen)[:CAMEL]
    table[PILES] = [len(known.tokens[good]) for good in GOODS]
    table[BONUSES] = [known.bonuses_left[size] for size in AVERAGE_BONUS]
    table[LEAD] = me.score - sum(other.tokens) - sum(AVERAGE_BONUS[size] for size in other.bonus_piles)
    table[MY_BONUSES] = [sum(value in pile for value in me.bonuses) for pile in rules.BONUS_TOKENS.values()]
    table[THEIR_BONUSES] = [other.bonus_piles.count(size) for size in AVERAGE_BONUS]
    table[TOKEN_LEAD] = len(me.tokens) - len(other.tokens)
    table[DECK], table[EXCHANGES] = known.deck_count, min(known.exchanges_in_a_row, MAX_EXCHANGES_IN_A_ROW)
    return table[:, None]


def list_legal_moves(tables: Counts, *, endless_exchanges: bool = False) -> tuple[Indexes, Indexes]:
    """Return pairs of a table and a move. A long run of exchanges is cut short, unless `endless_exchanges`."""
    return get_catalogue().list_legal_moves(
        tables[MARKET], tables[MINE], (tables[EXCHANGES] < MAX_EXCHANGES_IN_A_ROW) | endless_exchanges
    )


def list_plain_moves(tables: Counts) -> tuple[Indexes, Indexes]:
    """Return pairs of a table and a move that is no exchange. Every table has one."""
    return get_catalogue().list_legal_moves(tables[MARKET], tables[MINE], np.zeros(tables.shape[1], np.bool_))


def apply_moves(tables: Counts, moves: Indexes) -> Counts:
    """Return each table after its move but before the refill, so that it holds nothing new to the mover."""
    change = _get_move_effects().take(moves, axis=1)
    after = tables + change
    after[LEAD] += get_prices(tables[PILES], -change[PILES]).sum(axis=0, dtype=np.int16)
    after[EXCHANGES] *= change[EXCHANGES]
    for rows in (MINE_SEEN, PILES, BONUSES):
        np.maximum(after[rows], 0, out=after[rows])
    bonuses = tables[BONUSES] - after[BONUSES]
    after[MY_BONUSES] += bonuses
    after[LEAD] += (_AVERAGE_BONUSES * bonuses).sum(axis=0, dtype=np.int16)
    after[TOKEN_LEAD] += (tables[PILES] - after[PILES]).sum(axis=0, dtype=np.int16)
    return after


@cache
def _get_move_effects() -> Counts:
    moves = get_catalogue()
    change = np.zeros((ROWS, moves.taken.shape[1]), np.int16)
    change[MARKET] = moves.given - moves.taken
    change[MINE] = moves.taken - moves.given - moves.sold
    change[MINE_SEEN] = change[MY_HAND]
    change[PILES] = -moves.sold[:CAMEL]
    change[BONUSES] -= np.minimum(moves.sold.sum(axis=0), max(AVERAGE_BONUS)) == np.array(list(AVERAGE_BONUS))[:, None]
    change[DECK] = change[MARKET].sum(axis=0)
    change[EXCHANGES] = moves.given.any(axis=0)
    return change


def is_round_over(after: Counts) -> NDArray[np.bool_]:
    """Return which tables from `apply_moves` end the round. `DECK` is negative when the refill would fail."""
    return np.asarray((after[DECK] < 0) | ((after[PILES] == 0).sum(axis=0) >= rules.PILES_TO_END))


def may_end_round(tables: Counts) -> NDArray[np.bool_]:
    """Return which tables may have a move that ends the round. The others surely have none."""
    emptied = (tables[PILES] <= tables[MY_HAND]).sum(axis=0, dtype=np.int16)
    empty = (tables[PILES] == 0).sum(axis=0, dtype=np.int16)
    by_sale = (empty >= rules.PILES_TO_END - 1) & (emptied >= rules.PILES_TO_END)
    return np.asarray(by_sale | (tables[DECK] < np.maximum(tables[MARKET][CAMEL], 1)))


def count_gaps(after: Counts) -> Counts:
    """Count the places in the market that wait for a card."""
    return np.asarray(MARKET_SIZE - after[MARKET].sum(axis=0, dtype=np.int16))


def compute_margin(after: Counts) -> Counts:
    """Return by how much the mover wins if the round ends here."""
    return np.asarray(after[LEAD] + rules.CAMEL_TOKEN * np.sign(after[MY_HERD] - after[THEIR_HERD]))


def break_tie(after: Counts) -> Counts:
    """Return 1 where the mover wins on equal points, by more bonus tokens and then more goods tokens, or -1, or 0."""
    bonus_lead = (after[MY_BONUSES] - after[THEIR_BONUSES]).sum(axis=0, dtype=np.int16)
    return np.asarray(np.sign(np.where(bonus_lead, bonus_lead, after[TOKEN_LEAD])))


def pass_turn(after: Counts, decks: Counts, worlds: Indexes) -> Counts:
    """Refill the tables from `apply_moves` and turn them to the other player. `worlds` picks their `decks`."""
    tables = after.copy()
    gaps = count_gaps(after)
    for place in range(gaps.max(initial=0)):
        (short,) = (gaps > place).nonzero()
        kinds = decks[after[DECK, short] + place, worlds[short]]
        tables[MARKET][kinds, short] += 1
        tables[UNSEEN][kinds, short] -= 1
    return turn_around(tables)


def turn_around(after: Counts) -> Counts:
    """Return refilled tables as the other player sees them."""
    tables = after.copy()
    tables[UNSEEN][:CAMEL] += after[MY_HAND] - after[MINE_SEEN] - after[THEIR_HAND] + after[THEIRS_SEEN]
    tables[MINE], tables[THEIRS] = after[THEIRS], after[MINE]
    tables[MINE_SEEN], tables[THEIRS_SEEN] = after[THEIRS_SEEN], after[MINE_SEEN]
    tables[MY_BONUSES], tables[THEIR_BONUSES] = after[THEIR_BONUSES], after[MY_BONUSES]
    tables[LEAD], tables[TOKEN_LEAD] = -after[LEAD], -after[TOKEN_LEAD]
    return tables


def find_starts(owners: Indexes) -> Indexes:
    """Return where each table's moves start. `owners` gives the table of each move, in order."""
    return np.concatenate([[True], owners[1:] != owners[:-1]]).nonzero()[0]


def find_highest(owners: Indexes, values: Floats) -> Floats:
    """Return the highest of the values of each table's moves."""
    return np.maximum.reduceat(values, find_starts(owners))


def find_distinct(tables: Counts) -> tuple[Counts, Indexes]:
    """Return each different table once, and the place among those of each table that was given."""
    _, distinct, copies = np.unique(_FINGERPRINT @ tables, return_index=True, return_inverse=True)
    return tables.take(distinct, axis=1), copies
