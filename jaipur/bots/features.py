"""What a network looks at: named numbers that describe a table, as the mover knows it."""

from functools import cache
from hashlib import sha256
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jaipur.bots import tables as t
from jaipur.bots.catalogue import CAMEL, Counts, Floats
from jaipur.rules import BONUS_TOKENS, GOODS, HAND_LIMIT, Card

# A feature with several rows has one for each good, each kind of card, or each bonus pile.
_ROW_NAMES = {len(names): tuple(map(str, names)) for names in (GOODS, tuple(Card), tuple(BONUS_TOKENS))}


def compute_features(after: Counts) -> Floats:
    """Return a column for each table, with the rows that `list_feature_names` names."""
    columns = np.concatenate([rows if rows.ndim > 1 else rows[None] for _, rows, _ in _measure(after)])
    return np.asarray(np.multiply(columns, _get_scales(), dtype=np.float32))


def list_feature_names() -> list[str]:
    names = []
    for name, rows, _ in _measure(_build_samples()):
        names += [f"{name}: {row}" for row in _ROW_NAMES[len(rows)]] if rows.ndim > 1 else [name]
    return names


@cache
def hash_features() -> str:
    """Hash the features' names, and their values on fixed tables, so that a new formula or unit shows too."""
    values = compute_features(_build_samples()).astype("<f4")
    return sha256("\n".join(list_feature_names()).encode() + values.tobytes()).hexdigest()


def _measure(after: Counts) -> list[tuple[str, NDArray[Any], int]]:
    """Return each feature's name, value and unit. Of the other hand, only its size and seen cards are read."""
    mine, theirs, market, piles = after[t.MY_HAND], after[t.THEIRS_SEEN], after[t.MARKET][:CAMEL], after[t.PILES]
    my_size, their_size = mine.sum(axis=0, dtype=np.int16), after[t.THEIR_HAND].sum(axis=0, dtype=np.int16)
    my_herd, their_herd, camels = after[t.MY_HERD], after[t.THEIR_HERD], after[t.MARKET][CAMEL]
    deck, herd_lead = after[t.DECK], my_herd - their_herd
    their_reach = theirs + market
    empty = (piles == 0).sum(axis=0, dtype=np.int16)
    to_end = count_tokens_to_end(piles)
    my_prices, their_prices, margin = t.get_prices(piles, mine), t.get_prices(piles, theirs), t.compute_margin(after)
    my_best, their_best = my_prices.max(axis=0), their_prices.max(axis=0)
    return [
        ("my cards", mine, 2),
        ("their seen cards", theirs, 2),
        ("cards in the market", market, 2),
        ("tokens left", piles, 4),
        ("unseen cards", after[t.UNSEEN], 4),
        ("my secret cards", mine - after[t.MINE_SEEN], 2),
        ("price of my cards", my_prices, 10),
        ("price of their seen cards", their_prices, 10),
        ("price of their seen cards and the market's", t.get_prices(piles, their_reach), 10),
        ("price of my cards and the market's", t.get_prices(piles, mine + market), 10),
        ("price of my cards if they sell first", t.get_prices(piles - np.minimum(piles, theirs), mine), 10),
        ("bonus tokens left", after[t.BONUSES], 5),
        ("size of my hand", my_size, 4),
        ("size of their hand", their_size, 4),
        ("their secret cards", their_size - theirs.sum(axis=0, dtype=np.int16), 4),
        ("my herd", my_herd, 4),
        ("their herd", their_herd, 4),
        ("camels in the market", camels, 2),
        ("places to refill", t.count_gaps(after), 2),
        ("empty piles", empty, 2),
        ("exchanges in a row", after[t.EXCHANGES], 2),
        ("lead in camels, up to 3", _limit(herd_lead, 3), 2),
        ("who has the camel token", np.sign(herd_lead), 2),
        ("my herd, up to 2", np.minimum(my_herd, 2), 2),
        ("their herd, up to 2", np.minimum(their_herd, 2), 2),
        ("camels that I have room to exchange", np.minimum(my_herd, HAND_LIMIT - my_size), 2),
        ("camels that they have room to exchange", np.minimum(their_herd, HAND_LIMIT - their_size), 2),
        ("lead in points", after[t.LEAD], 16),
        ("cards in the deck", deck, 16),
        ("price of my best sale", my_best, 16),
        ("price of their best sale", their_best, 16),
        ("margin, up to 8", _limit(margin, 8), 8),
        ("margin after their best sale, up to 8", _limit(margin - their_best, 8), 8),
        ("margin after both best sales, up to 8", _limit(margin + my_best - their_best, 8), 8),
        ("tokens to the end", to_end, 6),
        ("tokens to the end, up to 5", np.minimum(to_end, 5), 6),
        ("cards in the deck, up to 8", np.minimum(deck, 8), 6),
        *((f"I hold {size} or more", mine >= size, 1) for size in (1, 2, 3, 4, 5)),
        *((f"they hold {size} or more", theirs >= size, 1) for size in (2, 3)),
        ("they can gather 5 or more", their_reach >= 5, 1),
        ("the market holds 2 or more", market >= 2, 1),
        ("the pile is empty", piles == 0, 1),
        ("I can empty the pile", mine >= piles, 1),
        ("they can empty the pile", theirs >= piles, 1),
        ("my hand is full", my_size == 7, 1),
        ("my hand is nearly full", my_size >= 6, 1),
        ("their hand is full", their_size == 7, 1),
        ("their hand is nearly full", their_size >= 6, 1),
        ("the deck is empty", deck == 0, 1),
        ("taking the camels ends the round", deck < camels, 1),
        ("one more empty pile ends the round", empty == 2, 1),
    ]


def _limit(counts: Counts, most: int) -> Counts:
    return np.minimum(np.maximum(counts, -most), most)


@cache
def _get_scales() -> Floats:
    units = [unit for _, rows, unit in _measure(_build_samples()) for _ in np.atleast_2d(rows)]
    return np.asarray(1 / np.array(units)[:, None], np.float32)


def _build_samples() -> Counts:
    """Return tables of arbitrary counts, mostly small. Python promises that `random()` repeats in every version."""
    generator = Random(0)
    samples = np.array([[int(7 * generator.random() ** 3) for _ in range(128)] for _ in range(t.ROWS)], np.int16)
    samples[t.DECK] *= 2
    return samples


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
