"""A position with its grid, as a game's row holds it and as a thinker's process receives it."""

from random import Random
from typing import Any

from mapeditor.rules import Grid
from skirmish import rules
from skirmish.bots import Level, plan_moves


def dump_state(position: rules.Position) -> dict[str, Any]:
    return rules.dump_position(position) | {"rows": list(position.board.grid.rows)}


def load_state(state: dict[str, Any]) -> rules.Position:
    return rules.load_position(state, Grid(tuple(state["rows"])))


def plan_from_state(level: Level, state: dict[str, Any], seed: str) -> list[rules.Move]:
    """A thinker keeps the boards that it has built, so a state is cheaper to send than a position."""
    return list(plan_moves(level, load_state(state), Random(seed)))
