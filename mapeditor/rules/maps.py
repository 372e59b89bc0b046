"""A map as an immutable value, and what stands on it."""

import json
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from core.deprecation import keep_old_names
from core.plain.values import trim
from mapeditor.rules.grid import Cell, Grid

DESCRIPTION_LENGTH = 2000


class Mode(StrEnum):
    CLASSIC = "classic"
    CTF = "CTF"


MODES = {"ctf": Mode.CTF, "classic": Mode.CLASSIC, "classique": Mode.CLASSIC, "normal": Mode.CLASSIC}

_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"))


@dataclass(frozen=True, slots=True)
class Item:
    """A client's object on a cell. It is kept as JSON text, so that it stays whole and cannot be changed."""

    cell: Cell
    text: str
    is_flag: bool

    @classmethod
    def from_fields(cls, cell: Cell, fields: dict[str, Any]) -> "Item":
        return cls(cell, _ENCODER.encode(fields), not {"flag", "drapeau"}.isdisjoint(get_item_words(fields)))

    @property
    def fields(self) -> dict[str, Any]:
        """Each access gives a fresh copy of the object as it was sent."""
        fields: dict[str, Any] = json.loads(self.text)
        return fields


def get_item_words(fields: dict[str, Any]) -> list[str]:
    """Return an item's id and name, where they are text, in the form in which they are compared."""
    return [trim(word).lower() for word in (fields.get("id"), fields.get("name")) if isinstance(word, str)]


@dataclass(frozen=True, slots=True)
class GameMap:
    """A map that could be read, valid or not.

    A missing name or description is "". `mode` is spelled as it was sent, less the spaces around it.
    Start points keep their order and may lie outside the grid.
    `objects` holds every cell's item, row by row: items, flags and the markers of start points.
    """

    name: str
    description: str
    mode: str
    grid: Grid
    starts: tuple[Cell, ...]
    objects: tuple[Item, ...]

    @property
    def size(self) -> int:
        return self.grid.size

    @property
    def played_as(self) -> Mode:
        return MODES[self.mode.lower()]

    @property
    def pickups(self) -> tuple[Item, ...]:
        """Pickups are the items and the flag, which is every object but the markers of start points."""
        starts = set(self.starts)
        return tuple(item for item in self.objects if item.cell not in starts)

    @property
    def items(self) -> tuple[Item, ...]:
        return tuple(item for item in self.pickups if not item.is_flag)

    @property
    def flags(self) -> tuple[Item, ...]:
        return tuple(item for item in self.pickups if item.is_flag)


keep_old_names(Item, of="from_fields")
