"""Reads a map from the API's JSON, or raises one MALFORMED refusal that says what is wrong and where."""

from collections.abc import Iterable
from typing import Any

from core.plain.errors import Refusal
from core.plain.phrases import Phrase, Plural
from core.plain.values import find_name_fault, is_storable, quote_value, read_name, read_whole, trim
from mapeditor.rules.grid import MARKS, SIZES, Cell, Grid, Tile
from mapeditor.rules.maps import DESCRIPTION_LENGTH, MODES, GameMap, Item, Mode
from mapeditor.rules.tile_names import read_tile

LONGEST_LIST = 10_000

_MARKS_BY_TYPE = {tile.value: mark for tile, mark in MARKS.items()}


class Malformed(Refusal):
    """A map that cannot be read. When the fault lies in a cell, `cells` names that cell."""

    def __init__(self, description: Phrase, cells: Iterable[Cell] = ()) -> None:
        super().__init__("MALFORMED", description)
        self.message = description
        self.cells = tuple(cells)


def read_map(body: object) -> GameMap:
    """Read a map. `_id`, `isVisible` and `imageUrl` are ignored here, because they only concern its storage."""
    if not isinstance(body, dict):
        raise Malformed(Phrase("A map must be a JSON object."))
    grid, objects = read_grid(body.get("grid"))
    _require_stated_size(body.get("size"), "size", grid.size)
    return GameMap(
        name=_read_name(body.get("name")),
        description=_read_description(body.get("description")),
        mode=_read_mode(body.get("mode")),
        grid=grid,
        starts=_read_starts(body.get("startPoints")),
        objects=objects,
    )


def require_size(width: int, height: int) -> None:
    if width != height or width not in SIZES:
        raise Malformed(
            Phrase(
                "The map is {width}×{height} cells; it must be 10×10, 15×15 or 20×20.",
                width=quote_value(width),
                height=quote_value(height),
            )
        )


def read_grid(value: object) -> tuple[Grid, tuple[Item, ...]]:
    if not isinstance(value, dict) or not isinstance(matrix := value.get("matrix"), list):
        raise Malformed(Phrase("The map needs a “grid” whose “matrix” is a list of rows."))
    _require_square(matrix)
    _require_stated_size(value.get("size"), "grid.size", len(matrix))
    # A map uses few spellings, so each is worked out once and the other cells cost one look-up.
    known = dict(_MARKS_BY_TYPE)
    rows, objects = [], []
    for row, cells in enumerate(matrix):
        marks = ""
        for cell in cells:
            try:
                mark = known[cell["type"]]
            except (KeyError, TypeError):
                mark = known[cell["type"]] = MARKS[read_cell_tile(cell, Cell(row, len(marks)))]
            if cell.get("item") is not None:
                objects.append(_read_item(cell["item"], Cell(row, len(marks))))
            marks += mark
        rows.append(marks)
    return Grid(tuple(rows)), tuple(objects)


def read_list(value: object, field: str) -> list[Any]:
    if not isinstance(value, list):
        raise Malformed(Phrase("“{field}” must be a list.", field=field))
    if len(value) > LONGEST_LIST:
        raise Malformed(
            Phrase(
                "“{field}” has {length} entries; the most is {limit}.",
                field=field,
                length=len(value),
                limit=LONGEST_LIST,
            )
        )
    return value


def read_cell(value: object) -> Cell | None:
    """Read `{"row", "col"}`, or return None if it is not a position."""
    if not isinstance(value, dict):
        return None
    row, col = read_whole(value.get("row")), read_whole(value.get("col"))
    return None if row is None or col is None else Cell(row, col)


def read_cell_tile(value: object, cell: Cell) -> Tile:
    if not isinstance(value, dict) or value.get("type") is None:
        raise Malformed(
            Phrase("The cell at row {row}, column {col} must be an object with a “type”.", **cell._asdict()), [cell]
        )
    tile = read_tile(value["type"])
    if tile is None:
        raise Malformed(
            Phrase(
                "“{value}” at row {row}, column {col} is not a tile: {tiles}.",
                value=quote_value(value["type"]),
                tiles=tuple(Tile),
                **cell._asdict(),
            ),
            [cell],
        )
    return tile


def _require_square(matrix: list[Any]) -> None:
    for row, cells in enumerate(matrix):
        if not isinstance(cells, list):
            raise Malformed(Phrase("Row {row} of the grid must be a list of cells.", row=row))
    widths = [len(cells) for cells in matrix]
    if len(set(widths)) <= 1:
        require_size(max(widths, default=0), len(matrix))
        return
    row = next(row for row, width in enumerate(widths) if width != len(matrix))
    raise Malformed(
        Plural(
            "The grid is not square: it has {rows} rows, but row {row} has {count} cell.",
            "The grid is not square: it has {rows} rows, but row {row} has {count} cells.",
            widths[row],
            rows=len(matrix),
            row=row,
        )
    )


def _require_stated_size(value: object, field: str, size: int) -> None:
    if value is not None and read_whole(value) != size:
        raise Malformed(
            Phrase(
                "“{field}” is {value}, but the grid is {size}×{size}.", field=field, value=quote_value(value), size=size
            )
        )


def _read_item(value: object, cell: Cell) -> Item:
    if not isinstance(value, dict) or (value.get("id") is None and value.get("name") is None):
        raise Malformed(
            Phrase("The item at row {row}, column {col} must be an object with an “id” or a “name”.", **cell._asdict()),
            [cell],
        )
    try:
        item = Item.from_fields(cell, value)
    except ValueError:
        raise Malformed(
            Phrase("The item at row {row}, column {col} holds a number that is out of range.", **cell._asdict()), [cell]
        ) from None
    # JSON writes NUL as \u0000; a backslash that is itself text is written twice.
    if not is_storable(item.text) or "\\u0000" in item.text.replace("\\\\", ""):
        raise Malformed(
            Phrase("The item at row {row}, column {col} holds a null character or a broken one.", **cell._asdict()),
            [cell],
        )
    return item


def _read_name(value: object) -> str:
    if value is None or (isinstance(value, str) and not trim(value)):
        return ""
    name = read_name(value)
    if name is None:
        raise Malformed(
            Phrase("“{value}” cannot name a map: {fault}.", value=quote_value(value), fault=find_name_fault(value))
        )
    return name


def _read_description(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        raise Malformed(Phrase("The description must be text."))
    if len(value) > DESCRIPTION_LENGTH:
        raise Malformed(
            Phrase(
                "The description has {length} characters; the most is {limit}.",
                length=len(value),
                limit=DESCRIPTION_LENGTH,
            )
        )
    if not is_storable(value):
        raise Malformed(Phrase("The description holds a null character or a broken one."))
    return value


def _read_mode(value: object) -> str:
    if value is None:
        return Mode.CLASSIC.value
    if not isinstance(value, str) or trim(value).lower() not in MODES:
        raise Malformed(Phrase("“{value}” is not a mode: it must be CTF or classic.", value=quote_value(value)))
    return trim(value)


def _read_starts(value: object) -> tuple[Cell, ...]:
    if value is None:
        return ()
    starts = []
    for number, entry in enumerate(read_list(value, "startPoints"), 1):
        cell = read_cell(entry)
        if cell is None:
            raise Malformed(Phrase("Start point {number} needs a whole “row” and a whole “col”.", number=number))
        starts.append(cell)
    return tuple(starts)
