"""Collect the start points, items and flags of a Tiled map from its objects and tiles."""

import json
import math
from typing import Any

from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_whole
from mapeditor.files.edits import apply_edits, is_default_start_name
from mapeditor.files.items import Piece, build_item, parse_item
from mapeditor.files.losses import Losses
from mapeditor.files.meanings import Role
from mapeditor.files.parsing import Budget
from mapeditor.rules import Cell, Malformed


class Pieces:
    def __init__(self, size: int, losses: Losses, *, may_be_export: bool) -> None:
        self.items: dict[Cell, Any] = {}
        self.stamped_cells: set[Cell] = set()
        self._size, self._losses, self._may_be_export = size, losses, may_be_export
        self._starts: list[tuple[float, Cell]] = []
        self._pickups: set[Cell] = set()
        # Every cell may inherit one large item from a tile, so each step counts what it reads again.
        self._edit_budget, self._item_budget, self._map_budget = Budget(), Budget(), Budget()

    @property
    def starts(self) -> list[Cell]:
        """Return the start points by their `order` property. Those without one come last, in the file's order."""
        return [cell for _, cell in sorted(self._starts, key=lambda start: start[0])]

    def add(self, piece: Piece) -> None:
        self._item_budget.spend(values=sum(len(source.properties) for source in piece.sources))
        self._report_references(piece)
        if not piece.objects:
            self.stamped_cells.add(piece.cell)
        piece = apply_edits(piece, self._edit_budget, self._losses, may_be_export=self._may_be_export)
        is_start = piece.role is Role.START
        if is_start:
            self._add_start(piece.cell, piece.get_property("order"))
            if not is_default_start_name(piece.name):
                self._losses.add_at(piece.cell, Phrase("the name “{name}” is left out.", name=quote_value(piece.name)))
        else:
            self._pickups.add(piece.cell)
        if is_start and not piece.get_property("item"):
            owner = Phrase("the start point at row {row}, column {col}", **piece.cell._asdict())
            self._losses.add_properties(owner, {name: 0 for node in piece.sources for name in piece.list_fields(node)})
        else:
            self._place(piece)

    def report_covered_items(self) -> None:
        for cell in sorted(self._pickups.intersection(self.starts)):
            self._losses.add_at(cell, Phrase("the item is on a start point, so it is only that start’s marker."))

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

    def _place(self, piece: Piece) -> None:
        cell, where = piece.cell, piece.cell._asdict()
        if not (0 <= cell.row < self._size and 0 <= cell.col < self._size):
            raise Malformed(Phrase("An item lies outside the map, at row {row}, column {col}.", **where))
        if cell in self.items:
            raise Malformed(Phrase("Two items share the cell at row {row}, column {col}.", **where), [cell])
        text = json.dumps(build_item(piece, self._item_budget, self._losses), ensure_ascii=False)
        self._map_budget.spend(size=len(text))
        self.items[cell] = parse_item(text, cell, self._map_budget)

    def _report_references(self, piece: Piece) -> None:
        for name in (name for source in piece.sources for name in source.references):
            loss = Phrase("“{name}” links to an object, and a map keeps no links.", name=quote_value(name))
            self._losses.add_at(piece.cell, loss)
