"""Looks for the game's secrets in the fields that a server adds, whatever it calls them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from core.plain.phrases import Phrase
from grader.engine import Answer
from grader.specs.jaipur.views import CARD_WORDS
from jaipur import rules
from jaipur.rules import Card, Position

VIEW_FIELDS = ("hand", "market", "tokens")
CARD_WORD = re.compile("|".join(CARD_WORDS))
DECK_FIELD = re.compile(r"\b_?(deck|pioche|(next|top)_?cards?|deck_?top|deck\.top)$", re.IGNORECASE)
BONUS_PILES = [sorted(pile) for pile in rules.BONUS_TOKENS.values()]
# A shorter list of cards could equal a hand or the deck by chance.
SHORTEST_HAND = 3
SHORTEST_DECK = 25


def check_hidden(answer: Answer, data: object, position: Position | None, seat: int | None) -> None:
    if leak := find_leak(data, position, seat):
        field, value, secret = leak
        why = Phrase("The field “{field}” shows {secret}, which a player must not see.", field=field, secret=secret)
        answer.fail(why, Phrase("an answer without this secret"), {field: value})


def find_leak(data: object, position: Position | None, seat: int | None) -> tuple[str, object, Phrase] | None:
    """Return a field that shows what `seat` may not see, its value and its secret. No seat means anybody."""
    if not isinstance(data, dict):
        return None
    extras = {name: value for name, value in data.items() if seat is None or name not in VIEW_FIELDS}
    for field, value in _walk("", extras):
        cards = _list_cards(value)
        is_unseen = position is not None and len(cards) >= SHORTEST_DECK and cards == sorted(position.deck)
        # A new game's deck has 40 cards, or a few more or less when the deal is wrong. The whole box has 55.
        is_deck_sized = isinstance(value, list) and 37 <= len(cards) <= 45 and not (position and position.sold)
        is_named_deck = 0 < len(cards) < 50 and DECK_FIELD.search(field) and not isinstance(value, dict)
        if is_unseen or is_deck_sized or is_named_deck:
            return field, value, Phrase("the deck")
        if position and _is_hidden_hand(cards, position, seat):
            return field, value, Phrase("another player's hand")
        if _is_shuffled_bonus_pile(value):
            return field, value, Phrase("the values of the bonus tokens")
    return None


def _walk(field: str, value: object) -> Iterator[tuple[str, object]]:
    yield field, value
    if isinstance(value, dict):
        for name, child in value.items():
            yield from _walk(f"{field}.{name}" if field else name, child)
    elif isinstance(value, list):
        for index, child in enumerate(value):
            if isinstance(child, dict | list):
                yield from _walk(f"{field}[{index}]", child)


def _list_cards(value: object) -> list[str]:
    """Read cards from a sentence, from a list of words, or from a count for each word."""
    if isinstance(value, str):
        return sorted(CARD_WORD.findall(value))
    if isinstance(value, list) and all(card in CARD_WORDS for card in value):
        return sorted(value)
    if isinstance(value, dict) and all(
        name in CARD_WORDS and type(count) is int and count < 12 for name, count in value.items()
    ):
        return sorted(Counter(value).elements())
    return []


def _is_hidden_hand(cards: Sequence[str], position: Position, seat: int | None) -> bool:
    if len(cards) < SHORTEST_HAND or cards == sorted(rules.GOODS):
        return False
    public = position.market + position.sold + (() if seat is None else position.players[seat].hand)
    return any(
        cards in (sorted(player.hand), sorted(player.hand + (Card.CAMEL,) * player.herd))
        and not Counter(player.hand) <= Counter(public + player.seen)
        for player in position.players
    )


def _is_shuffled_bonus_pile(value: object) -> bool:
    """A pile in order tells no more than the rulebook does."""
    if not (isinstance(value, list) and all(type(token) is int for token in value)):
        return False
    return sorted(value) in BONUS_PILES and value not in (sorted(value), sorted(value, reverse=True))
