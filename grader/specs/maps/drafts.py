"""A `Draft` is a map drawn as rows of text, and its `Body` is the JSON that a client sends for it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from typing import Any

from grader.engine import Variable
from mapeditor import rules
from mapeditor.rules import Cell, Mode, Tile

Rows = tuple[str, ...]

FLOOR, WALL = rules.MARKS[Tile.FLOOR], rules.MARKS[Tile.WALL]
START, ITEM, FLAG = "S", "*", "F"
TILES = {mark: tile.value for tile, mark in rules.MARKS.items()}
# A server with a strict schema needs every field of a map and of a cell, even those that no rule reads.
MAP_FIELDS = {"imageUrl": "assets/preview.png", "lastModified": "2026-01-05T10:00:00.000Z"}
ABSENT = "<absent>"


@dataclass(frozen=True)
class Draft:
    """A draft's `id` that starts with @ stands for 24 hex digits, which are computed from its text."""

    rows: Rows
    mode: Mode = Mode.CLASSIC
    name: str | None = "Map"
    description: str | None = "A test map."
    is_visible: bool = False
    id: str | Variable = ABSENT

    @property
    def size(self) -> int:
        return len(self.rows)

    def count(self, mark: str) -> int:
        return sum(row.count(mark) for row in self.rows)

    def with_name(self, name: str) -> "Draft":
        """Return the draft as a new map, with an id that no other map has."""
        return replace(self, name=name, id=f"@{name}")

    def with_marks(self, marks: Mapping[Any, str]) -> "Draft":
        rows = (
            "".join(marks.get((row, col), mark) for col, mark in enumerate(line)) for row, line in enumerate(self.rows)
        )
        return replace(self, rows=tuple(rows))

    def with_count(self, mark: str, count: int) -> "Draft":
        """Return the draft with so many of a piece. New ones go on the free floor that is nearest to the middle."""
        extra = count - self.count(mark)
        if extra < 0:
            return self.with_marks(dict.fromkeys(self.find(mark)[extra:], FLOOR))
        middle = self.size // 2
        free = sorted(self.find(FLOOR), key=lambda cell: abs(cell.row - middle) + abs(cell.col - middle))
        return self.with_marks(dict.fromkeys(free[:extra], mark))

    def find(self, mark: str) -> list[Cell]:
        return [Cell(row, col) for row, line in enumerate(self.rows) for col, other in enumerate(line) if other == mark]


def draw(size: int = 10, marks: Mapping[Any, str] | None = None, mode: Mode = Mode.CLASSIC) -> Draft:
    """Draw the marks on bare floor, then add the start points, items and flag that the map still needs."""
    draft = Draft((FLOOR * size,) * size, mode).with_marks(marks or {})
    players = rules.PLAYERS[size]
    return draft.with_count(START, players).with_count(ITEM, players).with_count(FLAG, int(mode is Mode.CTF))


def compute_id(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:24]


class Body(dict[str, Any]):
    """A body is the JSON of a draft, and `outline` is the short form that a failure's lines show."""

    def __init__(self, draft: Draft) -> None:
        fields = {"_id": draft.id, "name": draft.name, "description": draft.description, "mode": draft.mode.value}
        sent = {name: value for name, value in fields.items() if value != ABSENT} | {"isVisible": draft.is_visible}
        super().__init__(sent | MAP_FIELDS | _write_layout(draft.rows))
        if isinstance(draft.id, str) and draft.id.startswith("@"):
            self["_id"] = compute_id(draft.id)
        self.outline = sent | {"grid": draft.rows}


@lru_cache(maxsize=512)
def _write_layout(rows: Rows) -> dict[str, Any]:
    matrix = [[_write_cell(row, col, mark) for col, mark in enumerate(line)] for row, line in enumerate(rows)]
    return {
        "size": len(rows),
        "grid": {"size": len(rows), "matrix": matrix},
        "startPoints": [cell._asdict() for cell in Draft(rows).find(START)],
        "items": [cell["item"] for line in matrix for cell in line if cell["item"]],
    }


@lru_cache(maxsize=4096)
def _write_cell(row: int, col: int, mark: str) -> dict[str, Any]:
    tile = TILES.get(mark, Tile.FLOOR.value)
    item = {FLAG: "flag", ITEM: f"item-{row}-{col}"}.get(mark)
    return {
        "type": tile,
        "image": f"assets/{tile}.png",
        "item": item and {"id": item, "name": item},
        "positionX": row,
        "positionY": col,
        "isOccupied": False,
        "isOccupiedByItem": bool(item),
        "player": None,
    }


@lru_cache(maxsize=512)
def list_broken_rules(draft: Draft) -> tuple[str, ...]:
    return tuple(problem.code for problem in rules.verify(rules.read_map(Body(draft))))


def summarize(game_map: Mapping[str, Any]) -> dict[str, Any]:
    """Return what a map must keep, without the fields and spellings that a server may choose."""
    grid, starts = game_map.get("grid"), game_map.get("startPoints")
    matrix = grid.get("matrix") if isinstance(grid, dict) else None
    if isinstance(matrix, list):
        grid = ["".join(map(_read_mark, line)) if isinstance(line, list) else line for line in matrix]
    if isinstance(starts, list) and all(isinstance(start, dict) for start in starts):
        starts = sorted(({"row": start.get("row"), "col": start.get("col")} for start in starts), key=str)
    mode = game_map.get("mode")
    if isinstance(mode, str):
        mode = Mode.CTF if mode.upper() == Mode.CTF else Mode.CLASSIC
    return {
        "name": game_map.get("name"),
        "description": game_map.get("description"),
        "mode": mode,
        "startPoints": starts,
        "grid": grid,
    }


def _read_mark(cell: object) -> str:
    if not isinstance(cell, dict) or not isinstance(cell.get("type"), str):
        return "?"
    if isinstance(item := cell.get("item"), dict):
        words = rules.get_item_words(item)
        if "flag" in words:
            return FLAG
        if any(word.startswith("item-") for word in words):
            return ITEM
    # Auto-tiling may give a wall any type or image path of the server's own.
    return rules.MARKS[rules.read_tile(cell["type"]) or Tile.WALL]
