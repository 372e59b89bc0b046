"""The moves, and how JSON is read as one. The `legal` module decides whether one is allowed."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_choice, read_whole
from mapeditor.rules import Cell


class Action(StrEnum):
    WALK = "walk"
    OPEN = "open"
    CLOSE = "close"
    ATTACK = "attack"
    END = "end"
    RESIGN = "resign"


class Move(NamedTuple):
    action: Action
    cell: Cell | None = None
    """This is where a walk ends, the door, or where the rival stands."""


END = Move(Action.END)
RESIGN = Move(Action.RESIGN)


class MalformedMove(Refusal):
    """The request does not describe a move, whatever the position."""

    def __init__(self, description: Phrase) -> None:
        super().__init__("INVALID_MOVE", description)


def read_move(body: Mapping[str, object]) -> Move:
    """Read a move. The other fields of a listed move, such as `cost`, only inform, and are ignored."""
    action = read_choice(body.get("action"), Action)
    if action is None:
        value = quote_value(_require_field(body, "action"))
        raise MalformedMove(Phrase("“{value}” is not a move: {moves}.", value=value, moves=list(Action)))
    if action in (Action.END, Action.RESIGN):
        return Move(action)
    return Move(action, Cell(_read_coordinate(body, "row"), _read_coordinate(body, "col")))


def _require_field(body: Mapping[str, object], name: str) -> object:
    if body.get(name) is None:
        raise MalformedMove(Phrase("This move needs “{field}”.", field=name))
    return body[name]


def _read_coordinate(body: Mapping[str, object], name: str) -> int:
    number = read_whole(_require_field(body, name))
    if number is None:
        phrase = Phrase("“{field}” must be a whole number, not “{value}”.", field=name, value=quote_value(body[name]))
        raise MalformedMove(phrase)
    return number
