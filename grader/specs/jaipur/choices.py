"""Requests that depend on the cards, written as Python expressions over a seat's view.

The server draws the cards, so a failure cannot be shown again by repeating its requests. The lines that a student
pastes must choose their own requests in new games, and they do it with the same expressions as the grader. That is why
the expressions are text. All of them are constants of this package: what the server sends is only ever their data.
"""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from types import CodeType
from typing import Any

from grader.specs.jaipur.views import View
from jaipur import rules

# An expression may use `view`, `seat`, the functions below, and these names. Each name may use those above it.
NAMES = {
    "goods": json.dumps(rules.GOODS),
    "cheap": json.dumps([good for good in rules.GOODS if rules.get_smallest_sale(good) == 1]),
    "hand": 'sorted(view["hand"])',
    "herd": 'view["camelsCount"]',
    "market": 'view["market"]',
    "tokens": 'view["tokens"]',
    "offered": "sorted(card for card in market if card in goods)",
    "absent": "[good for good in goods if good not in market]",
    "spare": "[good for good in hand if good not in market]",
    "empty": "[good for good in goods if not tokens[good]]",
    "over": 'view.get("winnerIndex") in (0, 1) or len(empty) > 2 or len([card for card in market if card]) < 5',
    "my_turn": 'view.get("currentPlayerIndex") == seat',
}
FUNCTIONS = {"len": len, "min": min, "set": set, "sorted": sorted}


@dataclass(frozen=True)
class Case:
    """A request to try once the position allows it. The rules decide whether the server must play it or refuse it."""

    action: str
    body: str
    condition: str = "True"
    candidates: str = ""  # The body and the condition may use `good`, which is the first of these that fits.
    turn: str = "my_turn"
    seat: int | None = None  # Only this seat sends the request. By default, either seat does.

    @cached_property
    def expression(self) -> str:
        """This expression lists the requests that fit, each as an action and a body."""
        condition = self.turn if self.condition == "True" else f"{self.turn} and {self.condition}"
        request = f'("{self.action}", {self.body})'
        if self.candidates:
            return f"[{request} for good in {self.candidates} if {condition}]"
        return f"[{request}] if {condition} else []"


# A strategy plays the first of its cases that applies. The game is abandoned when none does.
Strategy = tuple[Case, ...]


def define_names(view: View, seat: int) -> dict[str, Any]:
    names = {"__builtins__": FUNCTIONS, "view": view, "seat": seat}
    for name, expression in NAMES.items():
        names[name] = _evaluate(expression, names)
    return names


def choose_request(cases: Strategy, names: dict[str, Any]) -> tuple[str, Any] | None:
    """Return the action and the body of the first case that applies."""
    for case in cases:
        if case.seat in (None, names["seat"]) and (requests := _evaluate(case.expression, names)):
            request: tuple[str, Any] = requests[0]
            return request
    return None


def _evaluate(expression: str, names: dict[str, Any]) -> Any:
    return eval(_compile(expression), names)


@cache
def _compile(expression: str) -> CodeType:
    return compile(expression, "<case>", "eval")
