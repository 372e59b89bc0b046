"""Jaipur's routes, and what a seat's view says, with the order of its sets left out."""

from typing import Any

from core.plain.phrases import Phrase
from grader.engine import Answer, Route, Session, Variable
from jaipur import rules
from jaipur.rules import Card, Position

View = dict[str, Any]

CREATE = Route("POST", "/games", story="create")
LIST = Route("GET", "/games", story="list")
DELETE = Route("DELETE", "/games/{id}", story="delete")
READ = Route("GET", "/games/{id}/players/{player}", story="read")
# Each move's story has the name of its route.
MOVES = {
    action: Route("POST", f"{READ.path}/{action}", story=action)
    for action in ("take-good", "exchange", "take-camels", "sell")
}

CARD_WORDS = tuple(card.value for card in Card)
UNKNOWN_ID = 987654321
NO_SUCH_GAME = Phrase("No game has this id.")


def create_game(session: Session, name: str = "Graded") -> tuple[Variable, Answer]:
    with session.blame("create"):
        answer = session.send(CREATE, body={"name": name}).expect_status()
        game_id = answer.capture("id", str if isinstance(answer.json(dict).get("id"), str) else int)
    session.delete_later(DELETE, game_id)
    return game_id, answer


def read_seat(session: Session, game_id: Variable, seat: int) -> tuple[View, Answer]:
    with session.blame("read"):
        answer = session.send(READ, game_id, seat, shown=False).expect_status()
        return read_view(answer), answer


def read_view(answer: Answer) -> View:
    """Return the fields that play needs. The story `read` alone insists on the others."""
    tokens = answer.field("tokens", dict)
    # JavaScript leaves a null where it drew from an empty deck, which is harmless once the game is over.
    market = [card for card in answer.field("market", list) if card is not None]
    return {
        "currentPlayerIndex": answer.data.get("currentPlayerIndex"),
        "market": _read_cards(answer, market),
        "hand": _read_cards(answer, answer.field("hand", list)),
        "camelsCount": answer.field("camelsCount", int),
        "tokens": {good.value: _read_pile(answer, tokens, good) for good in rules.GOODS},
        "bonusTokens": _read_bonus_counts(answer.data.get("bonusTokens")),
    }


def _read_cards(answer: Answer, cards: list[Any]) -> list[str]:
    if any(card not in CARD_WORDS for card in cards):
        answer.fail(Phrase("A card is one of these words, and nothing else."), CARD_WORDS, cards)
    return sorted(cards)


def _read_pile(answer: Answer, tokens: object, good: Card) -> list[int]:
    pile = answer.field(good.value, list, of=tokens)
    if any(type(value) not in (int, float) for value in pile):
        answer.fail(Phrase("A pile of tokens is a list of their values."), {good: rules.GOODS_TOKENS[good]}, pile)
    return sorted(pile, reverse=True)


def _read_bonus_counts(piles: object) -> dict[str, int] | None:
    if not isinstance(piles, dict):
        return None
    counts: dict[str, Any] = {str(size): piles.get(str(size)) for size in rules.BONUS_TOKENS}
    counts = {size: len(count) if isinstance(count, list) else count for size, count in counts.items()}
    return counts if all(type(count) is int for count in counts.values()) else None


def build_view(position: Position, seat: int) -> View:
    """Return what `read_view` must find for this seat."""
    return {
        "currentPlayerIndex": position.turn,
        "market": sorted(map(str, position.market)),
        "hand": sorted(map(str, position.players[seat].hand)),
        "camelsCount": position.players[seat].herd,
        "tokens": {str(good): list(pile) for good, pile in position.tokens.items()},
        "bonusTokens": {str(size): len(pile) for size, pile in position.bonuses.items()},
    }


def get_winner(answer: Answer) -> int | None:
    winner = answer.data.get("winnerIndex") if isinstance(answer.data, dict) else None
    return winner if type(winner) is int and winner in rules.SEATS else None


def expect_same(answer: Answer, got: View, expected: View, why: Phrase) -> None:
    """Fail on the fields that differ, and show only those."""
    if got != expected:
        answer.fail(why, _subtract(expected, got), _subtract(got, expected))


def _subtract(first: View, second: View) -> View:
    return {
        name: _subtract(value, second[name]) if isinstance(value, dict) and second[name] else value
        for name, value in first.items()
        if value != second[name]
    }
