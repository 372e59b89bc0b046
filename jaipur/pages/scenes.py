"""What the templates in `parts/` need to draw a table, a log and a count."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict

from core.i18n import translate
from jaipur import rules
from jaipur.models import Move
from jaipur.pages.wording import Voice, counted
from jaipur.rules import Card
from jaipur.selectors import boards
from jaipur.selectors.boards import Board, Side


class Shown(NamedTuple):
    card: Card | None
    name: str
    fresh: bool = False


class Flight(TypedDict):
    """A card's way across the table, between the ids of two elements."""

    card: Card
    start: str
    end: str


def mat(board: Board, voice: Voice, last: Move | None) -> dict[str, Any]:
    """`last` is the move that led to this board, if one did."""
    near = voice.seat or 0
    refilled = _places(last) if last and len(board.market) == rules.MARKET_SIZE else []
    return {
        "near": _side(board, board.sides[near], voice),
        "far": _side(board, board.sides[1 - near], voice),
        "market": [_shown(card, place in refilled) for place, card in enumerate(board.market)],
        "deck_count": board.deck_count,
        "piles": [
            (_shown(good, last is not None and good in last.seen.sold), pile) for good, pile in board.tokens.items()
        ],
        "bonus_piles": board.bonuses_left.items(),
        "last_move": translate(voice.played(last)) if last else "",
    }


def uncovered(position: rules.Position, voice: Voice, last: Move | None) -> dict[str, Any]:
    """The mat with nothing hidden, and the deck."""
    return mat(boards.uncovered(position), voice, last) | {"deck": [_shown(card) for card in position.deck]}


def log(moves: Sequence[Move], voice: Voice) -> list[dict[str, Any]]:
    return [
        {
            "move": move,
            "text": translate(voice.played(move)),
            "near": move.seat == (voice.seat or 0),
            "cards": move.seen.taken or move.seen.sold,
        }
        for move in moves
    ]


def counts(voice: Voice) -> list[dict[str, Any]]:
    return [count(number, result, voice) for number, result in enumerate(voice.game.match.results, 1)]


def count(number: int, result: rules.Result, voice: Voice) -> dict[str, Any]:
    near = voice.seat or 0
    return {
        "round": number,
        "verdict": translate(voice.verdict(result.winner)),
        "reason": " ".join(map(translate, voice.reason(result))),
        "players": [
            {"name": translate(voice.name(seat)), "tally": result.players[seat], "won": seat == result.winner}
            for seat in (near, 1 - near)
        ],
    }


def flights(move: Move) -> list[Flight]:
    seen, market = move.seen, move.position_before.market
    places = _places(move)

    def home(card: Card) -> str:
        return f"{'herd' if card is Card.CAMEL else 'hand'}-{move.seat}"

    return [
        *(Flight(card=market[place], start=f"market-{place}", end=home(market[place])) for place in places),
        *(
            Flight(card=card, start=home(card), end=f"market-{at}")
            for at, card in zip(places, seen.given, strict=False)
        ),
        *(Flight(card=card, start=home(card), end=f"pile-{card}") for card in seen.sold),
    ]


def _places(move: Move) -> list[int]:
    """Where in the market the taken cards lay."""
    leaving, places = list(move.seen.taken), []
    for place, card in enumerate(move.position_before.market):
        if card in leaving:
            leaving.remove(card)
            places.append(place)
    return places


def _shown(card: Card | None, fresh: bool = False) -> Shown:
    return Shown(card, translate(rules.CARD_NAMES[card]) if card else "", fresh)


def _side(board: Board, side: Side, voice: Voice) -> dict[str, Any]:
    # No exchange gives more camels than the market has places.
    within_reach = min(side.herd, rules.MARKET_SIZE)
    return side._asdict() | {
        "name": translate(voice.name(side.seat)),
        "hand": [_shown(card) for card in side.hand],
        "camels": range(within_reach),
        "herd_text": translate(counted((Card.CAMEL,) * side.herd)) if side.herd else "",
        "to_move": board.turn == side.seat,
    }
