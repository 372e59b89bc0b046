"""What an evaluation looks at: numbers that describe a table just after a move, as the mover knows it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jaipur.bots import tables as t
from jaipur.bots.catalogue import CAMEL, Counts
from jaipur.rules import HAND_LIMIT, MARKET_SIZE

Floats = NDArray[np.floating[Any]]


def compute_features(after: Counts) -> Floats:
    """Return a column for each table from `apply_moves`. Of the other hand, only its size and seen cards are read.

    The weights in `weights/` are fitted to these rows in this order: after a change, tune them again.
    """
    mine, theirs, market, piles = after[t.MY_HAND], after[t.THEIRS_SEEN], after[t.MARKET][:CAMEL], after[t.PILES]
    my_size, their_size = mine.sum(axis=0, dtype=np.int16), after[t.THEIR_HAND].sum(axis=0, dtype=np.int16)
    my_herd, their_herd, camels = after[t.MY_HERD], after[t.THEIR_HERD], after[t.MARKET][CAMEL]
    deck, herd_lead = after[t.DECK], my_herd - their_herd
    gaps = MARKET_SIZE - after[t.MARKET].sum(axis=0, dtype=np.int16)
    their_reach = theirs + market
    empty = (piles == 0).sum(axis=0, dtype=np.int16)
    to_end = count_tokens_to_end(piles)
    my_prices, their_prices, margin = t.get_prices(piles, mine), t.get_prices(piles, theirs), t.compute_margin(after)
    my_best, their_best = my_prices.max(axis=0), their_prices.max(axis=0)
    scaled = [
        (mine, 2),
        (theirs, 2),
        (market, 2),
        (piles, 4),
        (after[t.UNSEEN], 4),
        (mine - after[t.MINE_SEEN], 2),
        (my_prices, 10),
        (their_prices, 10),
        (t.get_prices(piles, their_reach), 10),
        (t.get_prices(piles, mine + market), 10),
        (t.get_prices(piles - np.minimum(piles, theirs), mine), 10),
        (after[t.BONUSES], 5),
        (np.array([my_size, their_size, their_size - theirs.sum(axis=0, dtype=np.int16), my_herd, their_herd]), 4),
        (np.array([camels, gaps, empty, after[t.EXCHANGES], np.clip(herd_lead, -3, 3), np.sign(herd_lead)]), 2),
        (np.minimum(np.array([my_herd, their_herd]), 2), 2),
        (np.minimum(np.array([my_herd, their_herd]), HAND_LIMIT - np.array([my_size, their_size])), 2),
        (np.array([after[t.LEAD], deck, my_best, their_best]), 16),
        (np.clip(np.array([margin, margin - their_best, margin + my_best - their_best]), -8, 8), 8),
        (np.array([to_end, np.minimum(to_end, 5), np.minimum(deck, 8)]), 6),
    ]
    flags = [
        *(mine >= size for size in (1, 2, 3, 4, 5)),
        *(theirs >= size for size in (2, 3)),
        their_reach >= 5,
        market >= 2,
        piles == 0,
        mine >= piles,
        theirs >= piles,
        np.array([my_size == 7, my_size >= 6, their_size == 7, their_size >= 6, deck == 0, deck < camels, empty == 2]),
    ]
    columns = np.concatenate([rows for rows, _ in scaled] + flags, dtype=np.float32)
    scales = np.repeat([1 / unit for _, unit in scaled], [len(rows) for rows, _ in scaled]).astype(np.float32)
    columns[: len(scales)] *= scales[:, None]
    return columns


def count_tokens_to_end(piles: Counts) -> Counts:
    """Count the tokens in the three lowest piles of six.

    With each half sorted, those piles are the minima of one half against the other half reversed. This is far
    quicker than `np.sort` on such short columns.
    """
    first, second, third = piles[:2], piles[2:4], piles[4:]
    low, high = np.minimum(np.minimum(first, second), third), np.maximum(np.maximum(first, second), third)
    middle = first + second + third - low - high
    tokens: Counts = np.minimum(low[0], high[1]) + np.minimum(middle[0], middle[1]) + np.minimum(high[0], low[1])
    return tokens
