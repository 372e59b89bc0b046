"""The counts that a playtest keeps. They are whole numbers, so slices add up exactly, in any order."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from itertools import zip_longest
from typing import Any

# A win is this many parts, so that up to six sides can share it.
WIN_PARTS = 60

_COUNTS = ("start_wins", "place_wins", "lengths", "walks", "fights")


@dataclass(frozen=True, slots=True)
class Tally:
    size: int
    sides: int
    """This many players, or teams, compete in each game."""
    start_wins: tuple[int, ...]
    """Each start point has the parts of wins of whoever began there."""
    place_wins: tuple[int, ...]
    """So has each place in the order of play."""
    lengths: tuple[int, ...]
    """The count at index N is that of the games that ended in round N + 1."""
    limited: int
    """The limit of rounds ended this many games."""
    walks: tuple[int, ...]
    """Each cell, row by row, was entered this many times."""
    fights: tuple[int, ...]
    """A player on each cell was attacked this many times."""

    @property
    def games(self) -> int:
        return sum(self.lengths)

    def __add__(self, other: "Tally") -> "Tally":
        if (self.size, self.sides) != (other.size, other.sides):
            raise ValueError("These tallies are of different maps.")
        sums: dict[str, Any] = {
            name: tuple(map(sum, zip_longest(getattr(self, name), getattr(other, name), fillvalue=0)))
            for name in _COUNTS
        }
        return replace(self, limited=self.limited + other.limited, **sums)


def dump_tally(tally: Tally) -> dict[str, Any]:
    return asdict(tally) | {name: list(getattr(tally, name)) for name in _COUNTS}


def load_tally(stored: Mapping[str, Any]) -> Tally:
    return Tally(**{**stored, **{name: tuple(stored[name]) for name in _COUNTS}})
