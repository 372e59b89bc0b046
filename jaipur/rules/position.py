"""The table during one round, with nothing hidden."""

from collections.abc import Iterable
from enum import StrEnum
from random import Random
from typing import NamedTuple

from jaipur.rules.cards import BONUS_TOKENS, BOX, GOODS, GOODS_TOKENS, Card, Cards, remove_cards, sort_cards

Pile = tuple[int, ...]

_OPENING_CAMELS = (Card.CAMEL,) * 3
_SHUFFLED = remove_cards(BOX, _OPENING_CAMELS)


class Ending(StrEnum):
    TOKENS = "tokens"
    DECK = "deck"
    RESIGNED = "resigned"
    TIME = "time"


class Player(NamedTuple):
    hand: Cards
    """A hand holds only goods, the dearest first."""
    herd: int
    seen: Cards = ()
    """The opponent can be sure of this part of the hand, having watched it leave the market."""
    tokens: Pile = ()
    """These are the goods tokens that the player has won."""
    bonuses: Pile = ()
    """These are the bonus tokens that the player has won, oldest first. Their values are secret."""

    @property
    def score(self) -> int:
        return sum(self.tokens) + sum(self.bonuses)


class Position(NamedTuple):
    market: Cards
    """A card keeps its place until it is taken."""
    deck: Cards
    """The next card to be drawn comes first."""
    players: tuple[Player, Player]
    goods_piles: tuple[Pile, ...]
    """The piles are in the order of `GOODS`, each with its top token first."""
    bonus_piles: tuple[Pile, ...]
    """The piles reward three, four, and five cards or more, each with its top token first."""
    turn: int
    """This seat is to move."""
    sold: Cards = ()
    exchanges_in_a_row: int = 0
    """Only exchanges can go on for ever, so the bots use this to bring a round to its end."""
    ending: Ending | None = None
    resigned: int | None = None
    """This seat gave up or ran out of time, if one did."""

    @property
    def tokens(self) -> dict[Card, Pile]:
        return dict(zip(GOODS, self.goods_piles, strict=True))

    @property
    def bonuses(self) -> dict[int, Pile]:
        return dict(zip(BONUS_TOKENS, self.bonus_piles, strict=True))


def deal(generator: Random, starter: int = 0) -> Position:
    cards = tuple(generator.sample(_SHUFFLED, len(_SHUFFLED)))
    return Position(
        market=_OPENING_CAMELS + cards[10:12],
        deck=cards[12:],
        players=(_build_player(cards[:5]), _build_player(cards[5:10])),
        goods_piles=tuple(GOODS_TOKENS.values()),
        bonus_piles=tuple(tuple(generator.sample(pile, len(pile))) for pile in BONUS_TOKENS.values()),
        turn=starter,
    )


def _build_player(cards: Cards) -> Player:
    return Player(hand=list_goods(cards), herd=cards.count(Card.CAMEL))


def list_goods(cards: Iterable[Card]) -> Cards:
    return sort_cards(card for card in cards if card is not Card.CAMEL)
