"""Collect the start points, items and flags of a Tiled map from its objects and tiles."""

import json
import math
from collections import ChainMap
from typing import Any

from core.plain.phrases import Phrase
from core.plain.values import read_whole
from mapeditor.files.meanings import Role
from mapeditor.files.nodes import Node
from mapeditor.files.parsing import Budget, parse_json
from mapeditor.rules import Cell, Malformed


class Pieces:
    def __init__(self, size: int) -> None:
        self.items: dict[Cell, Any] = {}
        self._size = size
        self._starts: list[tuple[float, Cell]] = []
        # Every cell may inherit one large item from a tile, so items are counted again as they are placed.
        self._budget = Budget()

    @property
    def starts(self) -> list[Cell]:
        """Return the start points by their `order` property. Those without one come last, in the file's order."""
        return [cell for _, cell in sorted(self._starts, key=lambda start: start[0])]

    def add(self, role: Role, cell: Cell, name: str, *sources: Node) -> None:
        """Add a piece. `sources` give the piece's properties: the first that has one decides."""
        lowercase_properties = ChainMap(*(source.lowercase_properties for source in sources))
        if role is Role.START:
            self._add_start(cell, lowercase_properties.get("order"))
        if text := lowercase_properties.get("item"):
            self._place(cell, text if isinstance(text, str) else json.dumps(text))
        elif role is not Role.START:
            self._place(cell, json.dumps(_build_item(role, name, sources)))

    def _add_start(self, cell: Cell, order: object) -> None:
        if len(self._starts) == self._size**2:
            raise Malformed(Phrase("The map has more start points than cells."))
        rank = math.inf if order is None else read_whole(order)
        if rank is None:
            raise Malformed(
                Phrase(
                    "The “order” of the start point at row {row}, column {col} must be a whole number.",
                    **cell._asdict(),
                ),
                [cell],
            )
        self._starts.append((rank, cell))

    def _place(self, cell: Cell, text: str) -> None:
        where = cell._asdict()
        if not (0 <= cell.row < self._size and 0 <= cell.col < self._size):
            raise Malformed(Phrase("An item lies outside the map, at row {row}, column {col}.", **where))
        if cell in self.items:
            raise Malformed(Phrase("Two items share the cell at row {row}, column {col}.", **where), [cell])
        self._budget.spend(size=len(text))
        if not text.lstrip().startswith(("{", "[")):
            self.items[cell] = {"id": text}
            return
        try:
            self.items[cell] = parse_json(text, self._budget)
        except Malformed as refusal:
            message = Phrase("In the item at row {row}, column {col}: {cause}", cause=refusal.message, **where)
            raise Malformed(message, [cell]) from None


def _build_item(role: Role, name: str, sources: tuple[Node, ...]) -> dict[str, Any]:
    """Build an item that was made in Tiled from its name and its custom properties."""
    fields: dict[str, Any] = {"name": name} if name else {}
    for source in reversed(sources):
        fields |= source.properties
    if role is Role.FLAG:
        return fields | {"id": "flag"}
    return fields if fields.keys() & {"id", "name"} else {"id": "item", **fields}
