"""How a result moves ratings: Weng and Lin's method, on the scale that chess players know."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Skill(NamedTuple):
    rating: float = 1500
    uncertainty: float = 500
    """This is one standard deviation."""


NEWCOMER = Skill()


def rate(skills: Sequence[Skill], winners: Collection[int]) -> list[Skill]:
    """Return each seat's skill after a game. With no winner, it is a draw."""
    # Only a process that ends a rated game pays for this import.
    from openskill.models import PlackettLuce

    rating, spread = NEWCOMER
    model = PlackettLuce(mu=rating, sigma=spread, beta=spread / 2, tau=spread / 100)
    ranks = [0.0 if seat in winners else 1.0 for seat in range(len(skills))]
    teams = model.rate([[model.rating(*skill)] for skill in skills], ranks=ranks)
    return [Skill(player.mu, player.sigma) for (player,) in teams]
