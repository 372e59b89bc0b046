"""What is in the box: cards, goods tokens and bonus tokens."""

from collections.abc import Iterable
from enum import StrEnum

from core.plain.phrases import Phrase


class Card(StrEnum):
    DIAMONDS = "diamonds"
    GOLD = "gold"
    SILVER = "silver"
    CLOTH = "cloth"
    SPICE = "spice"
    LEATHER = "leather"
    CAMEL = "camel"


Cards = tuple[Card, ...]

SEATS = (0, 1)
HAND_LIMIT = 7
MARKET_SIZE = 5
PILES_TO_END = 3
CAMEL_TOKEN = 5

CARDS = {Card.DIAMONDS: 6, Card.GOLD: 6, Card.SILVER: 6, Card.CLOTH: 8, Card.SPICE: 8, Card.LEATHER: 10, Card.CAMEL: 11}
BOX: Cards = tuple(card for card, copies in CARDS.items() for _ in range(copies))
GOODS_TOKENS: dict[Card, tuple[int, ...]] = {
    Card.DIAMONDS: (7, 7, 5, 5, 5),
    Card.GOLD: (6, 6, 5, 5, 5),
    Card.SILVER: (5, 5, 5, 5, 5),
    Card.CLOTH: (5, 3, 3, 2, 2, 1, 1),
    Card.SPICE: (5, 3, 3, 2, 2, 1, 1),
    Card.LEATHER: (4, 3, 2, 1, 1, 1, 1, 1, 1),
}
BONUS_TOKENS: dict[int, tuple[int, ...]] = {3: (1, 1, 2, 2, 2, 3, 3), 4: (4, 4, 5, 5, 6, 6), 5: (8, 8, 9, 10, 10)}
GOODS: Cards = tuple(GOODS_TOKENS)
CARD_NAMES = {
    Card.DIAMONDS: Phrase("diamonds"),
    Card.GOLD: Phrase("gold"),
    Card.SILVER: Phrase("silver"),
    Card.CLOTH: Phrase("cloth"),
    Card.SPICE: Phrase("spice"),
    Card.LEATHER: Phrase("leather"),
    Card.CAMEL: Phrase("camel"),
}

_PRECIOUS = frozenset((Card.DIAMONDS, Card.GOLD, Card.SILVER))
_RANKS = {card: rank for rank, card in enumerate(Card)}


def get_smallest_sale(good: Card) -> int:
    return 2 if good in _PRECIOUS else 1


def get_bonus_pile(cards_sold: int) -> int | None:
    """Return the key in `BONUS_TOKENS` of the pile that rewards a sale, or None if the sale is too small."""
    return min(cards_sold, 5) if cards_sold >= 3 else None


def sort_cards(cards: Iterable[Card]) -> Cards:
    """Put the dearest goods first and camels last, so that the order tells nothing of how the cards came."""
    return tuple(sorted(cards, key=_RANKS.__getitem__))


def remove_cards(cards: Cards, removed: Iterable[Card]) -> Cards:
    """Return `cards` without one copy of each card in `removed`, ignoring those that are not there."""
    left = list(cards)
    for card in removed:
        if card in left:
            left.remove(card)
    return tuple(left)
