"""The table as a page draws it. What a viewer may not see is None here, so no template can show it."""

from typing import NamedTuple

from jaipur import rules
from jaipur.models import Game, Move
from jaipur.rules import Card, Cards, Position

LOG_LENGTH = 200


class Side(NamedTuple):
    seat: int
    hand: tuple[Card | None, ...]
    herd: int
    points: int | None
    """Without the bonuses that are hidden."""
    bonuses: tuple[int | None, ...]


class Board(NamedTuple):
    turn: int | None
    """None once the round is over."""
    market: Cards
    deck_count: int
    tokens: dict[Card, tuple[int, ...]]
    bonuses_left: dict[int, int]
    sides: list[Side]


def seen_from(game: Game, seat: int | None) -> Board:
    """For a seat or, with None, for a spectator."""
    position = game.match.position
    if game.finished:
        return uncovered(position)
    sides = [
        _open_side(position, each) if each == seat else _covered_side(position, each, scored=seat is not None)
        for each in rules.SEATS
    ]
    return _board(position, sides)


def uncovered(position: Position) -> Board:
    return _board(position, [_open_side(position, seat) for seat in rules.SEATS])


def latest_moves(game: Game) -> list[Move]:
    """Newest first, up to the state that `game` was read in."""
    return list(game.moves.filter(number__lte=game.move_count).order_by("-number")[:LOG_LENGTH])


def preview(game: Game, seat: int, move: rules.Move) -> rules.Outcome:
    """What a move would bring, were it that seat's turn. The cards that it would draw stay hidden."""
    return rules.apply(game.match.position._replace(turn=seat), seat, move)[1]._replace(drawn=())


def _board(position: Position, sides: list[Side]) -> Board:
    return Board(
        turn=None if position.ending else position.turn,
        market=position.market,
        deck_count=len(position.deck),
        tokens=position.tokens,
        bonuses_left={size: len(pile) for size, pile in position.bonuses.items()},
        sides=sides,
    )


def _open_side(position: Position, seat: int) -> Side:
    player = position.players[seat]
    return Side(seat, player.hand, player.herd, player.score, player.bonuses)


def _covered_side(position: Position, seat: int, *, scored: bool) -> Side:
    other = rules.build_knowledge(position, 1 - seat).opponent
    points = sum(other.tokens) if scored else None
    return Side(seat, (None,) * other.hand_count, other.herd, points, (None,) * len(other.bonus_piles))
