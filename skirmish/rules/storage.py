"""Positions as JSON to store. Stored games hold these forms, so a change needs a migration."""

from collections.abc import Mapping
from typing import Any

from mapeditor.rules import Cell, Grid, Mode
from skirmish.rules.boards import build_board
from skirmish.rules.items import Effect, Item
from skirmish.rules.positions import Ending, Player, Position
from skirmish.rules.rulesets import RULESETS


def dump_position(position: Position) -> dict[str, Any]:
    """Return all of a position but its grid, which a game stores once."""
    return {
        "ruleset": position.ruleset.version,
        "mode": position.mode.value,
        "players": [_dump_player(player) for player in position.players],
        "order": list(position.order),
        "closed": [list(cell) for cell in sorted(position.closed)],
        "items": [[*cell, *_dump_item(item)] for cell, item in sorted(position.items.items())],
        "flag": list(position.flag) if position.flag else None,
        "round": position.round,
        "turn": position.turn,
        "movement": position.movement,
        "walks": position.walks,
        "acted": position.acted,
        "ending": position.ending.value if position.ending else None,
        "winners": list(position.winners),
    }


def load_position(stored: Mapping[str, Any], grid: Grid) -> Position:
    return Position(
        ruleset=RULESETS[stored["ruleset"]],
        board=build_board(grid),
        mode=Mode(stored["mode"]),
        players=tuple(_load_player(player) for player in stored["players"]),
        order=tuple(stored["order"]),
        closed=frozenset(Cell(*cell) for cell in stored["closed"]),
        items={Cell(row, col): Item(Effect(effect), name) for row, col, effect, name in stored["items"]},
        flag=Cell(*stored["flag"]) if stored["flag"] else None,
        round=stored["round"],
        turn=stored["turn"],
        movement=stored["movement"],
        walks=stored["walks"],
        acted=stored["acted"],
        ending=Ending(stored["ending"]) if stored["ending"] else None,
        winners=tuple(stored["winners"]),
    )


def _dump_item(item: Item) -> list[str]:
    return [item.effect.value, item.name]


def _dump_player(player: Player) -> dict[str, Any]:
    return player._asdict() | {
        "start": list(player.start),
        "cell": list(player.cell),
        "items": [_dump_item(item) for item in player.items],
        "left": player.left.value if player.left else None,
    }


def _load_player(stored: Mapping[str, Any]) -> Player:
    return Player(**stored)._replace(
        start=Cell(*stored["start"]),
        cell=Cell(*stored["cell"]),
        items=tuple(Item(Effect(effect), name) for effect, name in stored["items"]),
        left=Ending(stored["left"]) if stored["left"] else None,
    )
