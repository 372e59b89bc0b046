"""These maps are sent for each rule. Each breaks that rule or none, and `mapeditor.rules` says which."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from random import Random

from core.plain.phrases import Phrase
from grader.specs.maps.drafts import ABSENT, FLAG, FLOOR, ITEM, START, WALL, Draft, draw, list_broken_rules
from mapeditor.rules import PLAYERS, SIZES, Cell, Mode, Rule

Marks = dict[tuple[int, int], str]

KINDS = list(product(Mode, SIZES))
GROUND_IS_FLOOR = Phrase("The server does not count water or ice as floor. Ludotheque does.")
DOOR_BLOCKS = Phrase("The server does not let a path cross a closed door. Ludotheque does.")
BLANK_IS_TEXT = Phrase("The server accepts a text that is only spaces. Ludotheque refuses it.")


@dataclass(frozen=True)
class Case:
    """A case is a map to verify. Where either verdict is allowed, `note` says how the server differs from us."""

    draft: Draft
    note: Phrase | None = None
    needs: str | None = None  # The case is left out unless this earlier story has passed.


def list_plain_maps() -> Iterator[Case]:
    return (Case(draw(size, mode=mode)) for mode, size in KINDS)


def list_empty_texts(field: str) -> Iterator[Case]:
    yield Case(draw())
    for mode, size in KINDS:
        yield Case(_set_text(draw(size, mode=mode), field, ""))
    yield Case(_set_text(draw(), field, "   "), BLANK_IS_TEXT)
    if field == "description":
        yield Case(replace(draw(), description="x"))


def list_missing_texts() -> Iterator[Case]:
    for field, text in product(("name", "description"), (ABSENT, None)):
        yield Case(_set_text(draw(), field, text))


def _set_text(draft: Draft, field: str, text: str | None) -> Draft:
    return replace(draft, name=text) if field == "name" else replace(draft, description=text)


def list_starts() -> Iterator[Case]:
    for mode, size in KINDS:
        needed = PLAYERS[size]
        others = (0, 2, 4, 6) if mode is Mode.CLASSIC else ()
        for count in dict.fromkeys((needed, needed - 1, needed + 1, *others)):
            yield Case(draw(size, mode=mode).with_count(START, count))
    yield Case(draw(10, {(0, 0): START, (9, 9): START}))
    yield Case(draw(10, {(0, 9): START, (9, 0): START}))


def list_items() -> Iterator[Case]:
    for mode, size in KINDS:
        plain, needed = draw(size, mode=mode), PLAYERS[size]
        yield from (Case(plain.with_count(ITEM, count)) for count in (needed, needed + 1))
        if mode is Mode.CTF:
            yield Case(plain.with_count(ITEM, needed - 2))
        else:
            yield Case(plain.with_count(ITEM, needed - 1))
    yield Case(draw().with_count(ITEM, 0))
    yield Case(draw().with_count(ITEM, 7))
    yield Case(draw(10, {(0, 0): ITEM, (9, 9): ITEM}))
    yield Case(draw(20, {(0, 19): ITEM, (19, 0): ITEM}))
    note = Phrase("The server counts the flag as an item. Ludotheque does not.")
    yield Case(draw(mode=Mode.CTF).with_count(ITEM, 1), note)


def list_flags() -> Iterator[Case]:
    yield from list_plain_maps()
    for size in SIZES:
        # The spare item keeps the count of items right, however a server counts the flag.
        yield Case(draw(size, mode=Mode.CTF).with_count(FLAG, 0).with_count(ITEM, PLAYERS[size] + 1))
        yield Case(draw(size, {(size - 1, size - 1): FLAG}, Mode.CTF))
    yield Case(draw(10, {(0, 0): FLAG}, Mode.CTF))
    yield Case(draw(mode=Mode.CTF).with_count(FLAG, 0))


def _draw_door(row: int, col: int, sides: str, door: str = "D") -> Marks:
    """Draw a door with `sides` above it, to its right, below it and to its left."""
    return {(row, col): door, **dict(zip(Cell(row, col).neighbours(), sides, strict=True))}


def list_doors() -> Iterator[Case]:
    for door, sides in product("Do", map("".join, product(".#", repeat=4))):
        if sides != "####":  # A door that is walled in would break a second rule.
            yield Case(draw(10, _draw_door(2, 3, sides, door)))
    for (row, col), sides in product(((0, 4), (4, 9), (9, 4), (4, 0)), (".#.#", "#.#.")):
        yield Case(draw(10, _draw_door(row, col, sides)))
    # A server that reads index -1 finds these walls on the far side of the grid.
    yield Case(draw(10, _draw_door(0, 4, "#.#.") | {(9, 4): WALL}))
    yield Case(draw(10, _draw_door(4, 0, ".#.#") | {(4, 9): WALL}))
    for mode, size in KINDS:
        last = size - 2
        yield Case(draw(size, _draw_door(1, 1, ".#.#") | _draw_door(last, last, "#.#."), mode))
        yield Case(draw(size, _draw_door(1, 1, ".#.#") | _draw_door(last, last, "#..."), mode))
    yield Case(draw(10, _draw_door(1, 1, ".#..") | _draw_door(8, 8, "#.#.")))
    yield Case(draw(10, _draw_door(2, 3, ".#D#") | _draw_door(3, 3, "D#.#")))
    yield Case(draw(10, _draw_door(2, 3, ".D.#") | _draw_door(2, 4, ".#.D")))
    yield Case(draw(10, _draw_door(2, 3, ".w.i")))
    yield Case(draw(10, _draw_door(2, 3, "w#i#")), GROUND_IS_FLOOR)


def _draw_walls(size: int, floor: int, *, by_columns: bool = False) -> Marks:
    """Wall up all but the first `floor` cells."""
    cells = (divmod(index, size) for index in range(floor, size * size))
    return {((col, row) if by_columns else (row, col)): WALL for row, col in cells}


def list_floors() -> Iterator[Case]:
    for mode, size in KINDS:
        half = (size * size + 1) // 2
        for floor in (half, half - 1):
            yield Case(draw(size, _draw_walls(size, floor, by_columns=mode is Mode.CTF), mode))
    yield Case(draw(10, _draw_walls(10, 20)))
    # A door and its walls take three cells, which leaves exactly half, and then one cell less.
    yield Case(draw(10, _draw_walls(10, 53) | _draw_door(2, 3, ".#.#")), needs="doors")
    yield Case(draw(10, short := _draw_walls(10, 52) | _draw_door(2, 3, ".#.#")))
    note = Phrase("The server counts an open door as floor. Ludotheque does not.")
    yield Case(draw(10, short | {(2, 3): "o"}), note)
    yield Case(draw(10, _draw_walls(10, 50) | {(0, 4): "w", (0, 5): "i"}), GROUND_IS_FLOOR)


def _wall_in(row: int, col: int, mark: str = FLOOR) -> Marks:
    return dict.fromkeys(product((row - 1, row, row + 1), (col - 1, col, col + 1)), WALL) | {(row, col): mark}


def _draw_partition(size: int, gap: str, *, across: bool = False) -> Marks:
    """Draw a wall from edge to edge, with `gap` in it."""
    marks = {(row, 2): gap if row == 3 else WALL for row in range(size)}
    return {(col, row): mark for (row, col), mark in marks.items()} if across else marks


def list_regions() -> Iterator[Case]:
    for across, gap in product((False, True), (FLOOR, WALL, "D", "o")):
        note = DOOR_BLOCKS if gap == "D" else None
        yield Case(draw(10, _draw_partition(10, gap, across=across)), note, "doors" if gap in "Do" else None)
    for row, col in ((2, 2), (0, 0), (0, 9), (9, 0), (9, 9)):
        yield Case(draw(10, _wall_in(row, col)))
    yield Case(draw(10, dict.fromkeys(((0, 0), (0, 9), (9, 0), (9, 9)), WALL)))
    yield Case(draw(10, dict.fromkeys(Cell(2, 2).neighbours(), WALL)))
    yield Case(draw(10, _draw_partition(10, WALL) | {(5, 0): START}))
    yield Case(
        draw(10, {(row, col): WALL for row in range(10) for col in range(10) if {row, col} & {0, 9}}), None, "floor"
    )
    for mode, size in KINDS:
        last = size - 2
        yield Case(draw(size, _wall_in(last, last), mode))
        yield Case(draw(size, _wall_in(last, last) | {(last + 1, last): FLOOR, (last + 1, last - 1): FLOOR}, mode))
    # Each pocket opens on one side only, so a search must go in all four directions.
    for side in Cell(2, 2).neighbours():
        yield Case(draw(10, _wall_in(2, 2) | {side: FLOOR}))
    winding = {(row, col): WALL for row in range(1, 19, 2) for col in range(20) if col != (19 if row % 4 == 1 else 0)}
    yield Case(draw(20, winding), needs="floor")


def draw_crossings(mark: str) -> tuple[Draft, Draft]:
    """Draw a map whose halves are joined by this tile alone, and one where this tile is walled in."""
    return draw(10, _draw_partition(10, mark)), draw(10, _wall_in(2, 2, mark))


def list_invalid_maps() -> list[Draft]:
    """List one map for each rule but the name's."""
    return [
        draw().with_count(START, 1),
        draw(10, {(2, 3): "D"}),
        draw().with_count(ITEM, 0),
        draw(10, _wall_in(2, 2)),
        draw(10, _draw_walls(10, 40)),
        draw(mode=Mode.CTF).with_count(FLAG, 0),
        replace(draw(), description=""),
    ]


def draw_furnished_map(size: int, mode: Mode) -> Draft:
    """Draw a valid map that looks different when it is turned or mirrored."""
    return draw(size, {(1, 2): WALL, (1, 3): WALL, (2, 3): WALL, (size - 1, 4): WALL}, mode)


def generate_regions(generator: Random) -> Iterator[Case]:
    for _ in range(10):
        mode, size = generator.choice(KINDS)
        cells = generator.sample(list(product(range(size), repeat=2)), size * size // 5)
        yield Case(draw(size, dict.fromkeys(cells, WALL), mode))


def generate_doors(generator: Random) -> Iterator[Case]:
    for _ in range(8):
        mode, size = generator.choice(KINDS)
        marks: Marks = {}
        for _ in range(generator.randint(1, 3)):
            sides = generator.choice((".#.#", "#.#.", ".#.#", "#.#.", "##.#", "#...", "##.."))
            row, col = generator.randrange(1, size - 1), generator.randrange(1, size - 1)
            marks |= _draw_door(row, col, sides, generator.choice("Do"))
        draft = draw(size, marks, mode)
        # A server may take a closed door for an obstacle, so no cell must need one to be reached.
        walled = draft.with_marks(dict.fromkeys(draft.find("D"), WALL))
        if {*list_broken_rules(draft), *list_broken_rules(walled)} <= {Rule.DOOR_MISPLACED}:
            yield Case(draft)
