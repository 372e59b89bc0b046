"""All that the arena needs to know of a game."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol


class Result(NamedTuple):
    winner: int | None
    """This is a seat, or None in a draw."""
    points: tuple[int, int]


class Table(Protocol):
    """One game in progress, between seats 0 and 1."""

    def get_turn(self) -> int:
        """Return the seat that is to move."""

    def describe(self) -> dict[str, Any]:
        """Return the `view`, the `history` and the legal `moves` of the seat to move, as the API gives them."""

    def choose_move(self, bot: str, generator: Random) -> Mapping[str, Any]:
        """Return the move of a built-in bot, as a program would write it."""

    def play(self, move: Mapping[str, Any]) -> None:
        """Play for the seat to move, or raise a `Refusal` and change nothing."""

    def forfeit(self) -> None:
        """End the game as a loss for the seat to move."""

    def get_result(self) -> Result | None:
        """Return None until the game is over."""

    def dump(self) -> dict[str, Any]:
        """Return JSON from which the game can be replayed."""


class Game(Protocol):
    """A game with its options. It is pickled for other processes, where Django is not set up."""

    label: str
    bots: Sequence[str]

    def deal(self, generator: Random, *, has_program: bool) -> Table:
        """Start a game whose chance comes from `generator` alone. With a program, it must end whatever is played."""
