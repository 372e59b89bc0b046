"""Three maps to start a gallery with, one of each size.

In a plan, a digit is a start point and a letter of `_PIECES` an item; both stand on floor. The rest are `rules.MARKS`.
"""

from mapeditor.rules import MARKS, Cell, GameMap, Grid, Item, Mode, Tile

_PIECES = {"F": "flag", "s": "sword", "h": "shield", "p": "potion", "k": "key", "b": "boots", "g": "gem"}


def _build_sample(name: str, description: str, mode: Mode, plan: str) -> GameMap:
    rows = plan.split()
    marks = {Cell(row, col): mark for row, line in enumerate(rows) for col, mark in enumerate(line)}
    starts = sorted((cell for cell, mark in marks.items() if mark.isdigit()), key=marks.__getitem__)
    kinds = {cell: _PIECES[mark] for cell, mark in marks.items() if mark in _PIECES}
    to_floor = str.maketrans(dict.fromkeys([*_PIECES, *"123456"], MARKS[Tile.FLOOR]))
    return GameMap(
        name=name,
        description=description,
        mode=mode.value,
        grid=Grid(tuple(line.translate(to_floor) for line in rows)),
        starts=tuple(starts),
        objects=tuple(Item.from_fields(cell, {"id": kind, "name": kind.capitalize()}) for cell, kind in kinds.items()),
    )


SAMPLES = (
    _build_sample(
        "Mill Race",
        "Two millers, one stream. Wade across, or take the long way over the frozen weir.",
        Mode.CLASSIC,
        """
        ...#..ww.p
        .1.D..ww..
        ...#.ii...
        #o##.ww.#.
        ....www.#s
        s#.www....
        .#.ww.##o#
        ...ii.#...
        ..ww..D.2.
        p.ww..#...
        """,
    ),
    _build_sample(
        "Winter Keep",
        "Four towers face a moated keep. The flag waits behind its doors, and the ice is the quick way round.",
        Mode.CTF,
        """
        ...#...s...#...
        .1.D.iiiii.D.2.
        ...#.......#...
        #o##.ww.ww.##o#
        ....w##D##w....
        .i.w##...##w.i.
        .i.w#.iii.#w.i.
        hi..D.iFi.D..ih
        .i.w#.iii.#w.i.
        .i.w##...##w.i.
        ....w##D##w....
        #o##.ww.ww.##o#
        ...#.......#...
        .4.D.iiiii.D.3.
        ...#...s...#...
        """,
    ),
    _build_sample(
        "Sunken Cloister",
        "Six cells open on a flooded garden. Gems lie on the island, for whoever will get their feet wet.",
        Mode.CLASSIC,
        """
        ww..#..wwwwww..#..ww
        w...#...wwww...#...w
        .1..DiiiiiiiiiiD..2.
        ....#i........i#....
        k..w#i........i#w..k
        ..ww#i.#D##D#.i#ww..
        #####i.#....#.i#####
        b.ww#i.#.ww.#.i#..ww
        ...w#i..wwww..i#...w
        .6..Di.wwg.ww.i#....
        ....#i.ww.gww.iD..3.
        w...#i..wwww..i#w...
        ww..#i.#.ww.#.i#ww.b
        #####i.#....#.i#####
        ..ww#i.#D##D#.i#ww..
        k..w#i........i#w..k
        ....#i........i#....
        .5..DiiiiiiiiiiD..4.
        w...#...wwww...#...w
        ww..#..wwwwww..#..ww
        """,
    ),
)
