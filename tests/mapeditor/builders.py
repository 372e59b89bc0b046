"""Maps for tests, drawn as rows of text.

`.` floor, `w` water, `i` ice, `#` wall, `D` closed door, `o` open door; on floor, `S` a start point, `*` an item and
`F` the flag.
"""

from mapeditor.rules import MARKS, read_map

TYPES = {mark: tile.value for tile, mark in MARKS.items()}
POTION = {"id": "potion", "name": "Élixir", "effect": {"health": 2}}
FLAG = {"id": "flag", "name": "Flag"}

KEEP = [
    "S.....#..*",
    "......#...",
    ".ww...D...",
    ".ww...#...",
    "......##o#",
    "...F......",
    "..........",
    ".iii......",
    "..........",
    "*........S",
]


def map_body(rows=KEEP, **fields):
    """Return the JSON of a map, valid by default."""
    items = {"*": POTION, "F": FLAG}
    matrix = [
        [{"type": TYPES.get(mark, "floor"), "item": dict(items[mark]) if mark in items else None} for mark in marks]
        for marks in rows
    ]
    starts = [{"row": row, "col": col} for row, marks in enumerate(rows) for col, m in enumerate(marks) if m == "S"]
    return {
        "name": "Keep",
        "description": "A yard and a store room.",
        "mode": "CTF",
        "size": len(rows),
        "grid": {"size": len(rows), "matrix": matrix},
        "startPoints": starts,
    } | fields


def game_map(rows=KEEP, **fields):
    return read_map(map_body(rows, **fields))


def redraw(rows, *changes):
    """Return the rows, with each (row, col, mark) drawn over them."""
    cells = [list(marks) for marks in rows]
    for row, col, mark in changes:
        cells[row][col] = mark
    return ["".join(marks) for marks in cells]


def open_field(size):
    """Return the rows of a valid map without walls: start points along the top, items along the bottom."""
    count = {10: 2, 15: 4, 20: 6}[size]
    middle = ["F".ljust(size, "."), *["." * size] * (size - 3)]
    return [("S." * count).ljust(size, "."), *middle, ("*." * count).ljust(size, ".")]
