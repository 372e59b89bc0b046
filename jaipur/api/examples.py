"""Answers shown in the schema."""

from jaipur.rules import BONUS_TOKENS, GOODS_TOKENS

SUMMARY = {"id": 1, "name": "Friday"}
_TOKENS = {good.value: list(pile) for good, pile in GOODS_TOKENS.items()}
_TABLE = SUMMARY | {
    "currentPlayerIndex": 0,
    "market": ["camel", "camel", "camel", "gold", "spice"],
    "tokens": _TOKENS,
    "bonusTokens": {str(size): len(pile) for size, pile in BONUS_TOKENS.items()},
    "status": "playing",
    "deckCount": 40,
}
_OPPONENT = {"handCount": 4, "camelsCount": 1}
SEAT_VIEW = _TABLE | {"hand": ["diamonds", "cloth", "leather"], "camelsCount": 2, "score": 0, "opponent": _OPPONENT}
SPECTATOR_VIEW = _TABLE | {"players": [{"handCount": 3, "camelsCount": 2}, _OPPONENT]}
MOVE = {"action": "take-good", "good": "gold"}
PLAYED = {"number": 1, "round": 1, "playerIndex": 0, **MOVE, "taken": ["gold"], "drawn": ["cloth"], "tokens": []}
_NO_POINTS = {"goodsTokens": [], "bonusTokens": [], "score": 0}
OPEN_POSITION = {
    "number": 1,
    "round": 1,
    "move": PLAYED,
    "currentPlayerIndex": 1,
    "market": ["camel", "camel", "camel", "cloth", "spice"],
    "deck": ["silver", "camel", "leather"],
    "players": [
        {"hand": ["diamonds", "gold", "cloth", "leather"], "camelsCount": 2, **_NO_POINTS},
        {"hand": ["silver", "spice", "spice", "leather"], "camelsCount": 1, **_NO_POINTS},
    ],
    "tokens": _TOKENS,
    "bonusTokens": {"3": [2, 1, 3, 2, 3, 1, 2], "4": [5, 4, 6, 6, 4, 5], "5": [9, 8, 10, 8, 10]},
}
