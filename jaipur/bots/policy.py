"""A quick guess at which moves are worth valuing. Most of a table's moves are exchanges, and most of those are poor.

One run of the policy network scores all the moves of a table. It has an output for each part that a move may have,
such as "take two gold in an exchange" or "sell three spice", and a move's score is the sum of its parts.
"""

from functools import cache

import numpy as np

from jaipur.bots import tables as t
from jaipur.bots.catalogue import CAMEL, Counts, Indexes, get_catalogue
from jaipur.bots.network import Network

_MAX_SCORE_GAP = 2.5  # Scores are logarithms, so this keeps the moves that are a twelfth as likely as the favourite.


def list_likely_moves(policy: Network, tables: Counts) -> tuple[Indexes, Indexes]:
    """Return pairs of a table and a move: those that the policy likes, and all those that end the round."""
    owners, moves = t.list_legal_moves(tables)
    scores = policy.run(tables).take(find_parts(owners, moves)).sum(axis=0)
    likely = scores >= t.find_highest(owners, scores)[owners] - _MAX_SCORE_GAP
    if (late := t.may_end_round(tables)).any():
        (doubtful,) = (late[owners] & ~likely & ~get_catalogue().exchanges[moves]).nonzero()
        likely[doubtful] = t.is_round_over(t.apply_moves(tables.take(owners[doubtful], axis=1), moves[doubtful]))
    return owners[likely], moves[likely]


def find_parts(owners: Indexes, moves: Indexes) -> Indexes:
    """Return a column for each move, with the places of its parts in the policy's flattened outputs."""
    parts = _number_parts().take(moves, axis=1)
    parts += owners * count_parts()
    return parts


@cache
def count_parts() -> int:
    return int(_number_parts().max()) + 1


@cache
def _number_parts() -> Indexes:
    """Give a number to what each move does with each kind of card."""
    moves = get_catalogue()
    change = moves.taken - moves.given - moves.sold
    change[CAMEL] = np.minimum(change[CAMEL], 1)
    codes = 100 * np.arange(len(change))[:, None] + change + 20 * ((change != 0) & moves.exchanges)
    return np.unique(codes, return_inverse=True)[1].reshape(codes.shape)
