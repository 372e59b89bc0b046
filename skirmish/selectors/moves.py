"""Moves: those that a seat may play, those that were played, and the positions that they gave."""

from collections.abc import Iterable
from typing import NamedTuple, NotRequired, cast

from skirmish import rules
from skirmish.models import Game, Setup
from skirmish.rules.forms import Field, ListedMove, PlayedMove, format_legal_moves, format_position


class Step(NamedTuple):
    number: int
    move: PlayedMove | None
    """Step 0, the opening, has no move."""
    position: rules.Position


class ReplayStep(Field):
    """The board after `number` moves. The first step has no `move`."""

    number: int
    move: NotRequired[PlayedMove]


def list_legal_moves(game: Game, seat: int) -> list[ListedMove]:
    return format_legal_moves(game.position) if seat == game.turn and not game.finished else []


def list_played_moves(game: Game, since: int = 0, limit: int | None = None, offset: int = 0) -> list[PlayedMove]:
    return list(select_played_moves(game, since, limit, offset))


def select_played_moves(game: Game, since: int = 0, limit: int | None = None, offset: int = 0) -> Iterable[PlayedMove]:
    """Return the moves after number `since`, up to the state that `game` was read in."""
    numbers = range(since + 1, game.move_count + 1)[offset:][:limit]
    if not numbers:
        return []
    moves = game.moves.filter(number__range=(numbers[0], numbers[-1])).order_by("number")
    return moves.values_list("outcome", flat=True)


def list_steps(game: Game, limit: int | None = None, offset: int = 0) -> list[Step]:
    """Return the steps from number `offset` on. Each costs the same wherever it is in the game."""
    numbers, grid = range(game.move_count + 1)[offset:][:limit], game.position.board.grid
    if not numbers:
        return []
    openings = Setup.objects.filter(game=game).values_list("opening", flat=True) if 0 in numbers else []
    moves = game.moves.filter(number__range=(numbers[0], numbers[-1])).order_by("number")
    rows = [*((0, None, opening) for opening in openings), *moves.values_list("number", "outcome", "after")]
    return [Step(number, move, rules.load_position(stored, grid)) for number, move, stored in rows]


def format_step(step: Step) -> ReplayStep:
    move = {"move": step.move} if step.move else {}
    return cast(ReplayStep, {"number": step.number, **move, **format_position(step.position)})
