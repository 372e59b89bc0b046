"""A limit on exchanges, for games that must end whoever plays: rated ones, and those of the arena.

Every other move uses up a card, so a round in which neither player can exchange for ever is finite.
"""

from collections.abc import Sequence

from core.plain.phrases import Phrase
from jaipur.rules.legal import IllegalMove
from jaipur.rules.moves import Action

EXCHANGE_LIMIT = 6


def may_exchange(own_actions: Sequence[str]) -> bool:
    """Tell whether a player may exchange, given that player's own moves in this round, oldest first."""
    return list(own_actions[-EXCHANGE_LIMIT:]) != [Action.EXCHANGE] * EXCHANGE_LIMIT


def check_exchange_limit(own_actions: Sequence[str], action: Action) -> None:
    if action is Action.EXCHANGE and not may_exchange(own_actions):
        phrase = Phrase("After {limit} exchanges in a row, you must play another move.", limit=EXCHANGE_LIMIT)
        raise IllegalMove("TOO_MANY_EXCHANGES", phrase)
