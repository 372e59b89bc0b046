"""What the templates in `parts/` need to draw a table, a log and a count."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypedDict

from django.template.loader import render_to_string
from django.utils.translation import get_language

from core.i18n import translate
from jaipur import rules
from jaipur.models import Game, Move
from jaipur.pages.wording import Narrator, describe_cards
from jaipur.rules import Card
from jaipur.selectors import boards
from jaipur.selectors.boards import Board, LogLine, Side


class CardFace(NamedTuple):
    card: Card | None
    name: str
    fresh: bool = False


class Flight(TypedDict):
    """A card's way across the table, between the ids of two elements."""

    card: Card
    start: str
    end: str


def build_mat(board: Board, narrator: Narrator, last_move: Move | None) -> dict[str, Any]:
    """Return the context of `parts/mat.html`. `last_move` is the move that led to this board, if one did."""
    near = narrator.seat or 0
    refilled = _list_taken_places(last_move) if last_move and len(board.market) == rules.MARKET_SIZE else []
    return {
        "near": _build_side(board, board.sides[near], narrator),
        "far": _build_side(board, board.sides[1 - near], narrator),
        "market": tuple(_build_card_face(card, place in refilled) for place, card in enumerate(board.market)),
        "deck_count": board.deck_count,
        "piles": tuple(
            (_build_card_face(good, last_move is not None and good in last_move.seen.sold), pile)
            for good, pile in board.tokens.items()
        ),
        "bonus_piles": tuple(board.bonuses_left.items()),
        "last_move": translate(narrator.describe_move(last_move)) if last_move else "",
    }


def build_open_mat(position: rules.Position, narrator: Narrator, last_move: Move | None) -> dict[str, Any]:
    """Return the context of a mat with nothing hidden, and add the deck."""
    return build_mat(boards.build_open_board(position), narrator, last_move) | {
        "deck": [_build_card_face(card) for card in position.deck]
    }


def build_log(moves: Sequence[LogLine], narrator: Narrator) -> list[dict[str, Any]]:
    bot_seat = None if narrator.game.other_bot_level else narrator.game.bot_seat
    reader, near = (get_language(), narrator.seat, bot_seat, narrator.names), narrator.seat or 0
    return [
        {"move": move, "near": move.seat == near} | _describe_log_entry(*reader, move.seat, move.action, move.outcome)
        for move in moves
    ]


@lru_cache(maxsize=8192)
def _describe_log_entry(
    language: str,
    viewer: int | None,
    bot_seat: int | None,
    names: tuple[str, ...],
    seat: int,
    action: str,
    outcome: rules.Outcome,
) -> dict[str, Any]:
    """Each move draws the whole log again, so entries are kept, under all that their words depend on."""
    move = Move(seat=seat, action=action, outcome=rules.dump_outcome(outcome))
    text = translate(Narrator(Game(bot_seat=bot_seat), viewer, names).describe_move(move))
    entry = {"text": text, "cards": outcome.taken or outcome.sold}
    return entry | {"html": render_to_string("jaipur/parts/log_entry.html", entry)}


def build_round_counts(narrator: Narrator) -> list[dict[str, Any]]:
    return [build_round_count(number, result, narrator) for number, result in enumerate(narrator.game.match.results, 1)]


def build_round_count(number: int, result: rules.Result, narrator: Narrator) -> dict[str, Any]:
    near = narrator.seat or 0
    return {
        "round": number,
        "verdict": translate(narrator.describe_winner(result.winner)),
        "resigned": result.reason in (rules.Ending.RESIGNED, rules.Ending.TIME),
        "reason": " ".join(map(translate, narrator.describe_ending(result))),
        "players": [
            {"name": translate(narrator.name_player(seat)), "tally": result.players[seat], "won": seat == result.winner}
            for seat in (near, 1 - near)
        ],
    }


def list_flights(move: Move) -> list[Flight]:
    outcome, market = move.seen, move.position_before.market
    places = _list_taken_places(move)

    def get_holder_id(card: Card) -> str:
        return f"{'herd' if card is Card.CAMEL else 'hand'}-{move.seat}"

    return [
        *(Flight(card=market[place], start=f"market-{place}", end=get_holder_id(market[place])) for place in places),
        *(
            Flight(card=card, start=get_holder_id(card), end=f"market-{at}")
            for at, card in zip(places, outcome.given, strict=False)
        ),
        *(Flight(card=card, start=get_holder_id(card), end=f"pile-{card}") for card in outcome.sold),
    ]


def _list_taken_places(move: Move) -> list[int]:
    """Return the places of the market where the taken cards lay."""
    leaving, places = list(move.seen.taken), []
    for place, card in enumerate(move.position_before.market):
        if card in leaving:
            leaving.remove(card)
            places.append(place)
    return places


def _build_card_face(card: Card | None, fresh: bool = False) -> CardFace:
    return CardFace(card, _name_card(get_language(), card) if card else "", fresh)


@cache
def _name_card(language: str, card: Card) -> str:
    return translate(rules.CARD_NAMES[card])


def _build_side(board: Board, side: Side, narrator: Narrator) -> dict[str, Any]:
    # No exchange gives more camels than the market has places.
    pickable_camels = min(side.herd, rules.MARKET_SIZE)
    return side._asdict() | {
        "name": translate(narrator.name_player(side.seat)),
        "hand": tuple(map(_build_card_face, side.hand)),
        "camels": range(pickable_camels),
        "herd_text": translate(describe_cards((Card.CAMEL,) * side.herd)) if side.herd else "",
        "has_clock": bool(narrator.game.move_seconds) and not (narrator.game.finished or narrator.game.bots[side.seat]),
        "mine": side.seat == narrator.seat,
        "to_move": board.turn == side.seat,
    }
