"""Which moves are allowed, and why another is not."""

from core.plain.errors import Refusal
from core.plain.phrases import Phrase, Plural
from core.plain.values import quote_value
from mapeditor.rules import Cell
from skirmish.rules.boards import are_neighbours
from skirmish.rules.moves import END, Action, Move
from skirmish.rules.positions import Position
from skirmish.rules.walking import Ways, find_walks, find_ways, list_blocked


class IllegalMove(Refusal):
    """The move is well formed, but the rules do not allow it now."""


def list_legal_moves(position: Position) -> list[Move]:
    """List the moves of the player to move. Resigning is always allowed, and is not listed."""
    if position.ending:
        return []
    return [*(Move(Action.WALK, cell) for cell in sorted(find_walks(position).costs)), *list_actions(position), END]


def list_actions(position: Position) -> list[Move]:
    if position.acted:
        return []
    mover, standing, actions = position.mover, position.list_standing(), []
    for side, _ in position.board.links[mover.cell]:
        if side in standing:
            if position.players[standing[side]].team != mover.team:
                actions.append(Move(Action.ATTACK, side))
        elif side in position.board.doors:
            actions.append(Move(Action.OPEN if side in position.closed else Action.CLOSE, side))
    return actions


def require_in_play(position: Position, seat: int) -> None:
    if position.ending:
        raise IllegalMove("GAME_OVER", Phrase("The game is over."))
    if position.players[seat].left:
        raise IllegalMove("PLAYER_LEFT", Phrase("You have left this game."))


def require_turn(position: Position, seat: int) -> None:
    require_in_play(position, seat)
    if seat != position.turn:
        raise IllegalMove("NOT_YOUR_TURN", Phrase("It is not your turn."))


def require_walk(position: Position, cell: Cell) -> Ways:
    """Return the mover's walks, if one of them ends on `cell`."""
    ways = find_walks(position)
    if cell in ways.costs:
        return ways
    _require_on_board(position, cell)
    origin, blocked = position.mover.cell, list_blocked(position)
    if cell == origin:
        raise IllegalMove("ALREADY_THERE", Phrase("You already stand there."))
    if cell in blocked or cell not in position.board.links:
        raise IllegalMove("CELL_BLOCKED", Phrase("A wall, a closed door or a player is on that cell."))
    cost = find_ways(position.board, origin, 2 * len(position.board.links), blocked).costs.get(cell)
    if cost is None:
        raise IllegalMove("NO_WAY", Phrase("Closed doors or players block every way to that cell."))
    if cost <= position.movement:
        raise IllegalMove("NO_WALKS_LEFT", Phrase("A turn has at most {count} walks.", count=position.ruleset.walks))
    phrase = Plural(
        "That walk costs {count} movement point, and you have {left}.",
        "That walk costs {count} movement points, and you have {left}.",
        cost,
        left=position.movement,
    )
    raise IllegalMove("NOT_ENOUGH_MOVEMENT", phrase)


def require_action(position: Position, action: Action, cell: Cell) -> None:
    _require_on_board(position, cell)
    if position.acted:
        raise IllegalMove("ALREADY_ACTED", Phrase("You have already taken your action this turn."))
    if not are_neighbours(position.mover.cell, cell):
        raise IllegalMove("NOT_ADJACENT", Phrase("That cell is not next to you."))
    seat = position.list_standing().get(cell)
    if action is Action.ATTACK:
        if seat is None or position.players[seat].team == position.mover.team:
            raise IllegalMove("NO_RIVAL", Phrase("No rival stands on that cell."))
    elif cell not in position.board.doors:
        raise IllegalMove("NO_DOOR", Phrase("There is no door on that cell."))
    elif action is Action.OPEN and cell not in position.closed:
        raise IllegalMove("DOOR_ALREADY_OPEN", Phrase("That door is already open."))
    elif action is Action.CLOSE and cell in position.closed:
        raise IllegalMove("DOOR_ALREADY_CLOSED", Phrase("That door is already closed."))
    elif seat is not None:
        raise IllegalMove("DOORWAY_TAKEN", Phrase("A player stands in that doorway."))


def _require_on_board(position: Position, cell: Cell) -> None:
    if cell not in position.board.grid:
        phrase = Phrase(
            "The map has no row {row}, column {col}: both go from 0 to {last}.",
            row=quote_value(cell.row),
            col=quote_value(cell.col),
            last=position.board.grid.size - 1,
        )
        raise IllegalMove("OFF_THE_MAP", phrase)
