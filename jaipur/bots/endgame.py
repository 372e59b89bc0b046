"""The end of a round, searched exactly: every move, every hand that the opponent may hold, and every refill.

The search bounds each move's chance of winning against the best defence. A line that outlasts its depth counts as
lost in the lower bound and as won in the upper one, so no network is asked and nothing is guessed. The opponent may
see the seat's hand and exchange without limit. Both players weigh the face-down bonus tokens as the seat does.
"""

from contextlib import suppress
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from jaipur.bots import tables as t
from jaipur.bots.catalogue import CAMEL, Counts, Floats, Indexes, list_card_sets
from jaipur.bots.features import count_tokens_to_end
from jaipur.bots.odds import compute_chance
from jaipur.rules import CARDS, HAND_LIMIT, Knowledge

# The search looks beyond the seat's own move once the deck, or the three lowest piles together, are this short.
_SHORT_DECK, _FEW_TOKENS = 5, 5
_MAX_TABLES = 30_000  # The search keeps the last depth that it finished within about this many tables.
_MAX_DEPTH = 9
# At this depth the seat's second move can only end the round, and the cards left in a hand score nothing. Any deeper,
# the seat would be choosing its moves in the light of a hand that it cannot see.
_MAX_DEPTH_WITH_SECRETS = 3
_MOVES_PER_TABLE = 30  # A table has about this many moves, so listing them is charged for in advance.
_DECIMALS = 12  # Rounding makes the chances of all the draws add up to exactly 1.
_WAYS = np.array([[comb(cards, drawn) for drawn in range(HAND_LIMIT + 1)] for cards in range(max(CARDS.values()) + 1)])


class Bounds(NamedTuple):
    low: Floats
    high: Floats


class TooLarge(Exception):
    pass


def list_sound_moves(known: Knowledge) -> Indexes:
    """Return the moves that are not proved worse than another, or the quickest of those that win for certain."""
    table = t.encode_knowledge(known)
    _, moves = t.list_legal_moves(table)
    solver = Solver(known)
    moves, settled = _drop_worse_moves(moves, solver.bound_moves(moves, 1))
    if known.deck_count <= _SHORT_DECK or count_tokens_to_end(table[t.PILES])[0] <= _FEW_TOKENS:
        with suppress(TooLarge):
            for depth in range(2, solver.max_depth + 1):
                if not settled:
                    moves, settled = _drop_worse_moves(moves, solver.bound_moves(moves, depth))
    return moves


def is_cornered(known: Knowledge) -> bool:
    """Return whether every move but an exchange ends the round in a certain loss."""
    _, moves = t.list_plain_moves(t.encode_knowledge(known))
    return not Solver(known).bound_moves(moves, 1).high.any()


def _drop_worse_moves(moves: Indexes, bounds: Bounds) -> tuple[Indexes, bool]:
    """Return the moves that are left, and whether a deeper search could not tell them apart."""
    low, high = max(zip(*bounds, strict=True))
    kept = (bounds.high > low) | ((bounds.low == low) & (bounds.high == high))
    return moves[kept], bool(kept.sum() == 1 or bounds.high.max() == low)


class Solver:
    def __init__(self, known: Knowledge, max_tables: int = _MAX_TABLES) -> None:
        self.table, self.bonuses, self.tables_left = t.encode_knowledge(known), known.me.bonuses, max_tables
        self.secret_cards = known.opponent.hand_count - len(known.opponent.seen)
        self.unseen_goods = self.table[t.UNSEEN].copy()
        self.unseen_goods[CAMEL] = 0
        hand_is_known = self.secret_cards in (0, self.unseen_goods.sum()) or np.count_nonzero(self.unseen_goods) == 1
        self.max_depth = _MAX_DEPTH if hand_is_known else _MAX_DEPTH_WITH_SECRETS

    def bound_moves(self, moves: Indexes, depth: int) -> Bounds:
        """Bound the chance of each of the seat's moves, looking at `depth` moves in all. This may raise `TooLarge`."""
        if depth == 1:
            return self._bound_after(t.apply_moves(np.tile(self.table, len(moves)), moves), 0, True)
        _, hands, chances = _list_draws(self.unseen_goods, self.secret_cards)
        self._spend(len(chances) * len(moves))
        tables = np.tile(self.table, len(chances))
        tables[t.THEIRS] += hands
        after = t.apply_moves(np.tile(tables, len(moves)), np.repeat(moves, len(chances)))
        bounds = self._bound_after(after, depth - 1, True)
        return Bounds(*((bound.reshape(len(moves), -1) @ chances).round(_DECIMALS) for bound in bounds))

    def _bound_after(self, after: Counts, depth: int, own_move: bool) -> Bounds:
        """Bound the mover's chance on tables from `apply_moves`, with `depth` more moves to come."""
        low, high = np.zeros(after.shape[1]), np.ones(after.shape[1])
        if (over := t.is_round_over(after)).any():
            chances = compute_chance(after[:, over], seen_bonuses=self.bonuses, own_move=own_move)
            low[over] = high[over] = chances.round(_DECIMALS)
        if depth and not over.all():
            owners, tables, chances = self._refill(after.compress(~over, axis=1))
            replies = self._bound_turn(t.turn_around(tables), depth, not own_move)
            high[~over], low[~over] = (1 - np.bincount(owners, chances * bound) for bound in replies)
        return Bounds(low.round(_DECIMALS), high.round(_DECIMALS))

    def _bound_turn(self, tables: Counts, depth: int, own_move: bool) -> Bounds:
        """Bound the chance of the player who is to move. One who can win at once is searched no further."""
        low, high = np.zeros(tables.shape[1]), np.ones(tables.shape[1])
        if (late := t.may_end_round(tables)).any():
            low[late] = self._bound_best(tables.compress(late, axis=1), 1, own_move).low
        if depth > 1 and (undecided := low < 1).any():
            low[undecided], high[undecided] = self._bound_best(tables.compress(undecided, axis=1), depth, own_move)
        return Bounds(low, high)

    def _bound_best(self, tables: Counts, depth: int, own_move: bool) -> Bounds:
        tables, copies = t.find_distinct(tables)
        if depth == 1:
            owners, moves = t.list_plain_moves(tables)
            self._spend(len(moves) // 2)
        else:
            self._spend(_MOVES_PER_TABLE * tables.shape[1])
            owners, moves = t.list_legal_moves(tables, endless_exchanges=not own_move)
        bounds = self._bound_after(t.apply_moves(tables.take(owners, axis=1), moves), depth - 1, own_move)
        return Bounds(*(t.find_highest(owners, bound)[copies] for bound in bounds))

    def _refill(self, after: Counts) -> tuple[Indexes, Counts, Floats]:
        """Return every way to refill each table: the table that it comes from, the new table, and its chance."""
        decks, gaps = after[t.UNSEEN].copy(), t.count_gaps(after)
        decks[:CAMEL] -= after[t.THEIR_HAND] - after[t.THEIRS_SEEN]
        draws = []
        for size in np.unique(gaps).tolist():
            (short,) = (gaps == size).nonzero()
            self._spend(len(short) * _list_sets(size).shape[1] // 8)
            owners, cards, chances = _list_draws(decks[:, short], size)
            draws.append((short[owners], cards, chances))
        owners, cards, chances = (np.hstack(parts) for parts in zip(*draws, strict=True))
        self._spend(len(owners) // 2)
        tables = after.take(owners, axis=1)
        tables[t.MARKET] += cards
        tables[t.UNSEEN] -= cards
        return owners, tables, chances

    def _spend(self, tables: int) -> None:
        self.tables_left -= tables
        if self.tables_left < 0:
            raise TooLarge


def _list_draws(piles: Counts, size: int) -> tuple[Indexes, Counts, Floats]:
    """Return every way to draw `size` cards from each pile of cards: the pile, the cards, and the chance."""
    sets = _list_sets(size)
    ways = _WAYS[piles[:, :, None], sets[:, None]].prod(axis=0)
    owners, picks = ways.nonzero()
    return owners, sets[:, picks], ways[owners, picks] / ways.sum(axis=1)[owners]


_list_sets = cache(list_card_sets)
