"""The moves, and their form in JSON. The `legal` module decides whether one is allowed."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_choice, read_whole
from jaipur.rules.cards import BOX, Card, Cards, sort_cards


class Action(StrEnum):
    TAKE_GOOD = "take-good"
    TAKE_CAMELS = "take-camels"
    EXCHANGE = "exchange"
    SELL = "sell"
    RESIGN = "resign"


@dataclass(frozen=True, slots=True)
class TakeGood:
    action: ClassVar[Action] = Action.TAKE_GOOD
    good: Card


@dataclass(frozen=True, slots=True)
class TakeCamels:
    action: ClassVar[Action] = Action.TAKE_CAMELS


@dataclass(frozen=True, slots=True)
class Exchange:
    """Both sides are kept in order, so that exchanges of the same cards are equal."""

    action: ClassVar[Action] = Action.EXCHANGE
    take: Cards
    give: Cards

    def __post_init__(self) -> None:
        object.__setattr__(self, "take", sort_cards(self.take))
        object.__setattr__(self, "give", sort_cards(self.give))


@dataclass(frozen=True, slots=True)
class Sell:
    action: ClassVar[Action] = Action.SELL
    good: Card
    count: int


@dataclass(frozen=True, slots=True)
class Resign:
    action: ClassVar[Action] = Action.RESIGN


Move = TakeGood | TakeCamels | Exchange | Sell | Resign


class MalformedMove(Refusal):
    """The request does not describe a move, whatever the position."""

    def __init__(self, description: Phrase) -> None:
        super().__init__("INVALID_MOVE", description)


def read_move(action: object, body: Mapping[str, object]) -> Move:
    """Return the move that a route's name and its body describe. Unknown fields are ignored."""
    match read_choice(action, Action):
        case Action.TAKE_GOOD:
            return TakeGood(_read_card(_require_field(body, "good")))
        case Action.TAKE_CAMELS:
            return TakeCamels()
        case Action.EXCHANGE:
            return Exchange(_read_cards(body, "take"), _read_cards(body, "give"))
        case Action.SELL:
            return Sell(_read_card(_require_field(body, "good")), _read_count(_require_field(body, "count")))
        case Action.RESIGN:
            return Resign()
    raise MalformedMove(Phrase("“{value}” is not a move: {moves}.", value=quote_value(action), moves=list(Action)))


def write_move(move: Move) -> dict[str, Any]:
    """Return the route's name plus its body, so that `read_move(form["action"], form)` gives the move back."""
    form: dict[str, Any] = {"action": move.action.value}
    match move:
        case TakeGood(good):
            form["good"] = good.value
        case Exchange(take, give):
            form.update(take=[card.value for card in take], give=[card.value for card in give])
        case Sell(good, count):
            form.update(good=good.value, count=count)
    return form


def _require_field(body: Mapping[str, object], name: str) -> object:
    if body.get(name) is None:
        raise MalformedMove(Phrase("This move needs “{field}”.", field=name))
    return body[name]


def _read_card(value: object) -> Card:
    card = read_choice(value, Card)
    if card is None:
        raise MalformedMove(Phrase("“{value}” is not a card: {cards}.", value=quote_value(value), cards=list(Card)))
    return card


def _read_cards(body: Mapping[str, object], name: str) -> Cards:
    value = _require_field(body, name)
    if not isinstance(value, list | tuple):
        raise MalformedMove(Phrase("“{field}” must be a list of cards.", field=name))
    if len(value) > len(BOX):
        raise MalformedMove(Phrase("“{field}” lists more cards than the game has.", field=name))
    return tuple(_read_card(item) for item in value)


def _read_count(value: object) -> int:
    count = read_whole(value)
    if count is None:
        raise MalformedMove(Phrase("“count” must be a whole number, not “{value}”.", value=quote_value(value)))
    return count
