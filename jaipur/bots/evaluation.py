"""How good a table is for the player who has just moved, from 0 (lost) to 1 (won)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from jaipur.bots import tables as t
from jaipur.bots.catalogue import Counts, Floats, Indexes
from jaipur.bots.network import Weights
from jaipur.bots.policy import list_likely_moves


def guess_chance(after: Counts) -> Floats:
    """Guess the mover's chance in a round that has ended: a narrow win is not sure, as bonus tokens are face down."""
    return sigmoid(t.compute_margin(after).astype(np.float32) * 1.2)


class Evaluation(NamedTuple):
    weights: Weights
    find_chance: Callable[[Counts], Floats] = guess_chance
    """This gives the mover's chance of having won the rounds that end."""

    def evaluate(self, after: Counts) -> Floats:
        """Return the value of each table from `apply_moves`. One that ends the round is counted, not guessed."""
        values = sigmoid(self.weights.value.run(after)[:, 0])
        if (over := t.is_round_over(after)).any():
            values[over] = self.compute_reward(after[:, over])
        return values

    def compute_reward(self, after: Counts) -> Floats:
        """Reward mostly the win. The margin counts a little, so that a bot far ahead or behind still tries."""
        share, margin = self.weights.margin_share, t.compute_margin(after).astype(np.float32)
        return (1 - share) * self.find_chance(after) + share * sigmoid(margin / 15)

    def list_moves(self, tables: Counts) -> tuple[Indexes, Indexes]:
        """Return the moves that are worth valuing, as pairs of a table and a move."""
        policy = self.weights.policy
        return list_likely_moves(policy, tables) if policy else t.list_legal_moves(tables)


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def find_best_per_table(owners: Indexes, values: Floats) -> Indexes:
    """Return the index of each table's highest value. `owners` gives the table of each value, in order."""
    (best,) = (values == t.find_highest(owners, values)[owners]).nonzero()
    return np.asarray(best[t.find_starts(owners[best])])
