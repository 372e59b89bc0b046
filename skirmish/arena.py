"""Skirmish as `club.arena` plays it: two seats on one map, with no database."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from club.arena.games import Result
from core.plain.errors import Refusal
from mapeditor.rules import GameMap, read_map, write_map
from skirmish import rules
from skirmish.bots import Level, choose_move
from skirmish.rules import forms

_RANDOM = "random"
_SEATS = 2
_SEED_BITS = 52


class Skirmish:
    label = "skirmish"
    bots: Sequence[str] = (_RANDOM, *(level.value for level in Level))

    def __init__(self, game_map: GameMap) -> None:
        self.game_map = rules.strip_items(game_map)

    def deal(self, generator: Random, *, has_program: bool) -> "Table":
        return Table(self.game_map, generator.getrandbits(_SEED_BITS))


class Table:
    """It has the starts, the order and the dice of a game that the server creates with the same seed."""

    def __init__(self, game_map: GameMap, seed: int) -> None:
        self.game_map, self.seed = game_map, seed
        self.position = rules.draw_position(game_map, _SEATS, rules.make_dice(seed, 0))
        self.history: list[forms.PlayedMove] = []
        self.moves: list[rules.Move] = []

    def get_turn(self) -> int:
        return self.position.turn

    def describe(self) -> dict[str, Any]:
        game_map, position = self.game_map, self.position
        # Every game has this id and name, since a game's number would tell a program which dice it has.
        view = {
            "id": 1,
            "name": "Arena",
            "status": "playing",
            "moveCount": len(self.moves),
            "bots": [None] * _SEATS,
            **forms.format_position(position),
            "map": {"name": game_map.name, "size": game_map.size, "rows": list(game_map.grid.rows)},
            "rules": forms.format_ruleset(position.ruleset),
        }
        return {"view": view, "history": list(self.history), "moves": forms.format_legal_moves(position)}

    def choose_move(self, bot: str, generator: Random) -> Mapping[str, Any]:
        if bot == _RANDOM:
            return forms.format_move(generator.choice(rules.list_legal_moves(self.position)))
        return forms.format_move(choose_move(Level(bot), self.position, generator))

    def play(self, move: Mapping[str, Any]) -> None:
        before, read, number = self.position, rules.read_move(move), len(self.moves) + 1
        self.position, outcome = rules.apply(before, before.turn, read, rules.make_dice(self.seed, number))
        self.moves.append(read)
        self.history.append(forms.format_outcome(number, before.round, before.turn, read, outcome))

    def forfeit(self) -> None:
        self.play(forms.format_move(rules.RESIGN))

    def get_result(self) -> Result | None:
        """The points are knock-outs."""
        if not self.position.ending:
            return None
        (first, second), winners = self.position.players, self.position.winners
        return Result(winners[0] if len(winners) == 1 else None, (first.knockouts, second.knockouts))

    def dump(self) -> dict[str, Any]:
        return {
            "rules": self.position.ruleset.version,
            "map": write_map(self.game_map),
            "seed": self.seed,
            "moves": [forms.format_move(move) for move in self.moves],
        }


def load_table(saved: Mapping[str, Any]) -> Table:
    """Play a saved game again, or refuse it if it is not a playable map followed by legal moves to the end."""
    if saved.get("rules") != rules.CURRENT.version:
        raise Refusal("INVALID_FILE", f"It was not played by today's rules, which are version {rules.CURRENT.version}.")
    seed, body, moves = saved.get("seed"), saved.get("map"), saved.get("moves")
    if type(seed) is not int or not 0 <= seed < 2**_SEED_BITS or not isinstance(body, dict):
        raise Refusal("INVALID_FILE", "Its seed or its map is damaged.")
    if not isinstance(moves, list) or not all(isinstance(move, dict) for move in moves):
        raise Refusal("INVALID_FILE", "Its moves are damaged.")
    table = Table(read_map(body), seed)
    for move in moves:
        table.play(move)
    if table.get_result() is None:
        raise Refusal("INVALID_FILE", "Its moves stop before the end of the game.")
    return table
