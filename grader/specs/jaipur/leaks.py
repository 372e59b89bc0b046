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
# A server may name these groups to explain a rule: the precious goods, the cheap ones, and all of them.
GROUPS = [
    sorted(good for good in rules.GOODS if rules.get_smallest_sale(good) in sizes) for sizes in ({2}, {1}, {1, 2})
]


def check_hidden(answer: Answer, data: object, position: Position | None, seat: int | None) -> None:
    if leak := find_leak(data, position, seat, answer.call.format_body() or ""):
        field, value, secret = leak
        why = Phrase("The field “{field}” shows {secret}, which a player must not see.", field=field, secret=secret)
        answer.fail(why, Phrase("an answer without this secret"), {field: value})


def find_leak(
    data: object, position: Position | None, seat: int | None, request: str = ""
) -> tuple[str, object, Phrase] | None:
    """Return a field that shows what `seat` may not see, its value and its secret. Without a seat, no hand may show."""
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
        # An error may repeat the cards of the request, which can be the other hand by chance.
        if position and _is_hidden_hand(cards, position, seat) and not set(cards) <= set(_list_cards(request)):
            return field, value, Phrase("another player's hand")
        if _is_shuffled_bonus_pile(value, position):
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
    """Read cards from a sentence, from a list of words or of objects, or from a count for each word."""
    if isinstance(value, str):
        return sorted(CARD_WORD.findall(value))
    if isinstance(value, list):
        cards = [_read_card(item) for item in value]
        return sorted(cards) if all(cards) else []
    if isinstance(value, dict) and all(
        name in CARD_WORDS and type(count) is int and count < 12 for name, count in value.items()
    ):
        return sorted(Counter(value).elements())
    return []


def _read_card(item: object) -> str:
    """Return the card that a word or an object such as `{"type": "gold"}` stands for, or else an empty string."""
    words = [value for value in (item.values() if isinstance(item, dict) else [item]) if value in CARD_WORDS]
    return str(words[0]) if len(words) == 1 else ""


def _is_hidden_hand(cards: Sequence[str], position: Position, seat: int | None) -> bool:
    if len(cards) < SHORTEST_HAND or [card for card in cards if card != Card.CAMEL] in GROUPS:
        return False
    public = position.market + position.sold + (() if seat is None else position.players[seat].hand)
    return any(
        cards in (sorted(player.hand), sorted(player.hand + (Card.CAMEL,) * player.herd))
        and not Counter(player.hand) <= Counter(public + player.seen)
        for player in position.players
    )


def _is_shuffled_bonus_pile(value: object, position: Position | None) -> bool:
    """Tell whether this is a whole pile in the order of its draws. A sorted pile tells no more than the rulebook."""
    if not (isinstance(value, list) and all(type(token) is int for token in value)):
        return False
    # The tokens that a player has won can have the same values as a pile.
    if position and any(sorted(value) in (sorted(each.tokens), sorted(each.bonuses)) for each in position.players):
        return False
    return sorted(value) in BONUS_PILES and value not in (sorted(value), sorted(value, reverse=True))
