"""What one seat may know. Views and bots are built from this alone, so that no secret can reach them."""

from typing import NamedTuple

from jaipur.rules.cards import BONUS_TOKENS, BOX, Card, Cards, remove_cards
from jaipur.rules.position import Ending, Pile, Player, Position

_PILE_OF_BONUS = {value: size for size, pile in BONUS_TOKENS.items() for value in pile}


class Opponent(NamedTuple):
    hand_count: int
    herd: int
    seen: Cards
    """The opponent was seen to take these cards, and must still hold them."""
    tokens: Pile
    bonus_piles: tuple[int, ...]
    """A seat knows which pile each of the opponent's bonus tokens came from, but never its value."""


class Knowledge(NamedTuple):
    seat: int
    turn: int
    me: Player
    opponent: Opponent
    market: Cards
    deck_count: int
    tokens: dict[Card, Pile]
    bonuses_left: dict[int, int]
    sold: Cards
    exchanges_in_a_row: int
    ending: Ending | None

    @property
    def to_move(self) -> bool:
        return self.ending is None and self.turn == self.seat

    @property
    def unseen(self) -> Cards:
        """Return the deck and the rest of the opponent's hand, sorted together."""
        camels = (Card.CAMEL,) * (self.me.herd + self.opponent.herd)
        return remove_cards(BOX, self.market + self.me.hand + self.opponent.seen + self.sold + camels)


def build_knowledge(position: Position, seat: int) -> Knowledge:
    """Return all that this seat may know. No other function decides what is secret during a game."""
    other = position.players[1 - seat]
    return Knowledge(
        seat=seat,
        turn=position.turn,
        me=position.players[seat],
        opponent=Opponent(
            hand_count=len(other.hand),
            herd=other.herd,
            seen=other.seen,
            tokens=other.tokens,
            bonus_piles=tuple(_PILE_OF_BONUS[value] for value in other.bonuses),
        ),
        market=position.market,
        deck_count=len(position.deck),
        tokens=position.tokens,
        bonuses_left={size: len(pile) for size, pile in position.bonuses.items()},
        sold=position.sold,
        exchanges_in_a_row=position.exchanges_in_a_row,
        ending=position.ending,
    )
