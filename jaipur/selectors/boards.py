"""The table as a page draws it. What a viewer may not see is None here, so no template can show it."""

import json
from functools import lru_cache
from typing import NamedTuple

from django.db import connection

from core.deprecation import keep_old_names
from jaipur import rules
from jaipur.models import Game, Move
from jaipur.rules import Card, Cards, Knowledge, Position
from jaipur.rules.stalling import check_exchange_limit

LOG_LENGTH = 200


class Side(NamedTuple):
    seat: int
    hand: tuple[Card | None, ...]
    herd: int
    points: int | None
    """The points leave out the bonuses that are hidden."""
    bonuses: tuple[int | None, ...]
    camel_token: int = 0
    """The larger herd earns these points once the round is over, and `points` includes them."""


class Board(NamedTuple):
    turn: int | None
    """This is the seat to move, or None once the round is over."""
    market: Cards
    deck_count: int
    tokens: dict[Card, tuple[int, ...]]
    bonuses_left: dict[int, int]
    sides: list[Side]


class LogLine(NamedTuple):
    pk: int
    number: int
    round: int
    seat: int
    action: str
    outcome: rules.Outcome
    """The cards that refilled the market are left out."""


def build_board(game: Game, seat: int | None) -> Board:
    """Return the board as a seat sees it or, with None, as a spectator does."""
    position = game.match.position
    if game.finished:
        return build_open_board(position)
    if seat is None:
        # A spectator sees each side as its opponent does, but without the points.
        both = [rules.build_knowledge(position, each) for each in rules.SEATS]
        return _assemble_board(both[0], [_build_opponent_side(known)._replace(points=None) for known in both])
    known = rules.build_knowledge(position, seat)
    return _assemble_board(known, [_build_own_side(known), _build_opponent_side(known)])


def build_open_board(position: Position) -> Board:
    """Return the board with each side as its own player sees it."""
    both = [rules.build_knowledge(position, seat) for seat in rules.SEATS]
    sides = [_build_own_side(known) for known in both]
    if result := rules.score_round(position):
        tallies = zip(sides, result.players, strict=True)
        sides = [side._replace(points=tally.total, camel_token=tally.camel) for side, tally in tallies]
    return _assemble_board(both[0], sides)


def list_latest_moves(game: Game) -> list[Move]:
    """Return the latest moves, newest first, up to the state that `game` was read in."""
    return list(game.moves.filter(number__lte=game.move_count).order_by("-number")[:LOG_LENGTH])


def read_log(game: Game) -> tuple[list[LogLine], Move | None]:
    """Return what `list_latest_moves` does, without building a model for any move but the last."""
    with connection.cursor() as cursor:
        cursor.execute(
            'SELECT id, number, round, seat, action, outcome, CASE WHEN number = %s THEN "before" END '
            "FROM jaipur_move WHERE game_id = %s AND number <= %s ORDER BY number DESC LIMIT %s",
            [game.move_count, game.pk, game.move_count, LOG_LENGTH],
        )
        rows = cursor.fetchall()
    lines = [LogLine._make((*row[:5], _parse_outcome(row[5]))) for row in rows]
    if not (rows and rows[0][6]):
        return lines, None
    _, number, round, seat, action, outcome, before = rows[0]
    return lines, Move(
        number=number, round=round, seat=seat, action=action, outcome=json.loads(outcome), before=json.loads(before)
    )


@lru_cache(maxsize=16384)
def _parse_outcome(text: str) -> rules.Outcome:
    return rules.load_outcome(json.loads(text))._replace(drawn=())


def preview_move(game: Game, seat: int, move: rules.Move) -> rules.Outcome:
    """Return what a move would bring, were it that seat's turn. The cards that it would draw stay hidden."""
    check_exchange_limit(game.list_latest_exchanges(seat), move.action)
    return rules.apply(game.match.position._replace(turn=seat), seat, move)[1]._replace(drawn=())


def _assemble_board(known: Knowledge, sides: list[Side]) -> Board:
    return Board(
        turn=None if known.ending else known.turn,
        market=known.market,
        deck_count=known.deck_count,
        tokens=known.tokens,
        bonuses_left=known.bonuses_left,
        sides=sorted(sides, key=lambda side: side.seat),
    )


def _build_own_side(known: Knowledge) -> Side:
    return Side(known.seat, known.me.hand, known.me.herd, known.me.score, known.me.bonuses)


def _build_opponent_side(known: Knowledge) -> Side:
    other = known.opponent
    hand, bonuses = (None,) * other.hand_count, (None,) * len(other.bonus_piles)
    return Side(1 - known.seat, hand, other.herd, sum(other.tokens), bonuses)


keep_old_names(
    __name__,
    seen_from="build_board",
    uncovered="build_open_board",
    latest_moves="list_latest_moves",
    preview="preview_move",
)
