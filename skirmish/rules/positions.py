"""A game at one moment. It holds no secret: the dice come from a generator that the caller gives to `apply`."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from mapeditor.rules import Cell, Mode
from skirmish.rules.boards import Board
from skirmish.rules.items import Effect, Item
from skirmish.rules.rulesets import Ruleset


class Ending(StrEnum):
    KNOCKOUTS = "knockouts"
    FLAG = "flag"
    LIMIT = "limit"
    RESIGNED = "resigned"
    TIME = "time"


class Player(NamedTuple):
    start: Cell
    cell: Cell
    team: int
    """In a classic game, each player's team is its own seat."""
    health: int
    items: tuple[Item, ...] = ()
    """The item that was picked up first comes first."""
    has_flag: bool = False
    knockouts: int = 0
    damage: int = 0
    """The player has taken this much health from its rivals."""
    on_guard: bool = True
    """An attack lowers the attacker's guard until its next turn."""
    left: Ending | None = None
    """A player who has resigned or run out of time is off the board, and `cell` is where it last stood."""

    def has(self, effect: Effect) -> bool:
        return effect in [item.effect for item in self.items]


class Position(NamedTuple):
    ruleset: Ruleset
    board: Board
    mode: Mode
    players: tuple[Player, ...]
    """The players are in the order of their seats."""
    order: tuple[int, ...]
    """These are the seats in the order of play."""
    closed: frozenset[Cell]
    items: Mapping[Cell, Item]
    """These items lie on the ground. The mapping is never changed in place."""
    flag: Cell | None
    """This is None while a player carries the flag, and in a classic game."""
    round: int
    turn: int
    """This seat is to move."""
    movement: int = 0
    walks: int = 0
    acted: bool = False
    ending: Ending | None = None
    winners: tuple[int, ...] = ()

    @property
    def mover(self) -> Player:
        return self.players[self.turn]

    @property
    def has_teams(self) -> bool:
        return self.mode is Mode.CTF

    def list_standing(self) -> dict[Cell, int]:
        """Return the seat on each cell that has a player."""
        return {player.cell: seat for seat, player in enumerate(self.players) if not player.left}

    def is_burdened(self, player: Player) -> bool:
        """Say whether a player carries the flag while it is still heavy for its team."""
        if not player.has_flag:
            return False
        return sum(each.knockouts for each in self.players if each.team == player.team) < self.ruleset.flag_knockouts

    def with_player(self, seat: int, player: Player) -> "Position":
        return self._replace(players=(*self.players[:seat], player, *self.players[seat + 1 :]))
