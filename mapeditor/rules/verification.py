"""What makes a map valid. Every failed rule gives one problem, in the order of `Rule`."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from core.deprecation import keep_old_names
from core.plain.phrases import Phrase, Plural
from core.plain.values import quote_value, trim
from mapeditor.rules.bitboards import Bitboards
from mapeditor.rules.grid import GROUND, PLAYERS, Cell
from mapeditor.rules.maps import GameMap, Mode
from mapeditor.rules.reading import Malformed

_CELLS_IN_A_SENTENCE = 8


class Rule(StrEnum):
    NAME_MISSING = "NAME_MISSING"
    DESCRIPTION_MISSING = "DESCRIPTION_MISSING"
    DOOR_MISPLACED = "DOOR_MISPLACED"
    NOT_ENOUGH_FLOOR = "NOT_ENOUGH_FLOOR"
    NAME_TAKEN = "NAME_TAKEN"
    START_POINTS = "START_POINTS"
    UNREACHABLE_TILES = "UNREACHABLE_TILES"
    FLAG_MISSING = "FLAG_MISSING"
    NOT_ENOUGH_ITEMS = "NOT_ENOUGH_ITEMS"
    OBJECT_MISPLACED = "OBJECT_MISPLACED"


class Problem(NamedTuple):
    """`code` is a `Rule`, or MALFORMED."""

    code: str
    message: Phrase
    cells: tuple[Cell, ...] = ()

    @classmethod
    def from_refusal(cls, refusal: Malformed) -> "Problem":
        return cls(refusal.code, refusal.message, refusal.cells)


keep_old_names(Problem, of="from_refusal")


def verify(game_map: GameMap, *, name_taken: bool = False) -> list[Problem]:
    """Return the map's problems. Only the caller knows the other maps, so it says whether the name is taken."""
    boards = Bitboards(game_map.grid)
    problems = (
        _check_name(game_map),
        _check_description(game_map),
        _check_doors(boards),
        _check_ground(game_map, boards),
        _report_name_taken(game_map) if name_taken else None,
        _check_starts(game_map),
        _check_reachability(boards),
        _check_flag(game_map),
        _check_items(game_map),
        _check_placement(game_map),
    )
    return [problem for problem in problems if problem]


def _check_name(game_map: GameMap) -> Problem | None:
    return None if game_map.name else Problem(Rule.NAME_MISSING, Phrase("The map needs a name."))


def _check_description(game_map: GameMap) -> Problem | None:
    if trim(game_map.description):
        return None
    return Problem(Rule.DESCRIPTION_MISSING, Phrase("The map needs a description."))


def _check_doors(boards: Bitboards) -> Problem | None:
    cells = boards.list_cells(boards.find_misplaced_doors())
    if not cells:
        return None
    message = Plural(
        "{count} door must stand between two walls, with ground on its two other sides: {cells}.",
        "{count} doors must each stand between two walls, with ground on their two other sides: {cells}.",
        len(cells),
        cells=_describe_cells(cells),
    )
    return Problem(Rule.DOOR_MISPLACED, message, cells)


def _check_ground(game_map: GameMap, boards: Bitboards) -> Problem | None:
    count, total = boards.ground.bit_count(), game_map.size**2
    if 2 * count >= total:
        return None
    message = Phrase(
        "At least half of the map must be floor, water or ice: {needed} of its {total} cells, and it has {found}.",
        needed=(total + 1) // 2,
        total=total,
        found=count,
    )
    return Problem(Rule.NOT_ENOUGH_FLOOR, message, boards.list_cells(boards.walls | boards.doors))


def _report_name_taken(game_map: GameMap) -> Problem:
    return Problem(Rule.NAME_TAKEN, Phrase("Another map is already named “{name}”.", name=game_map.name))


def _check_starts(game_map: GameMap) -> Problem | None:
    needed, count = PLAYERS[game_map.size], len(game_map.starts)
    if count == needed:
        return None
    message = Phrase(
        "A {size}×{size} map needs exactly {needed} start points, and this one has {found}.",
        size=game_map.size,
        needed=needed,
        found=count,
    )
    return Problem(Rule.START_POINTS, message, tuple(dict.fromkeys(game_map.starts)))


def _check_reachability(boards: Bitboards) -> Problem | None:
    regions = boards.find_regions()
    if len(regions) == 1:
        return None
    if not regions:
        return Problem(Rule.UNREACHABLE_TILES, Phrase("No cell can be reached: the map is all walls."))
    cells = boards.list_cells(sum(regions) - max(regions, key=int.bit_count))
    message = Plural(
        "{count} cell cannot be reached from the rest of the map: {cells}.",
        "{count} cells cannot be reached from the rest of the map: {cells}.",
        len(cells),
        cells=_describe_cells(cells),
    )
    return Problem(Rule.UNREACHABLE_TILES, message, cells)


def _check_flag(game_map: GameMap) -> Problem | None:
    if game_map.played_as is not Mode.CTF or game_map.flags:
        return None
    return Problem(Rule.FLAG_MISSING, Phrase("A capture-the-flag map needs a flag, away from the start points."))


def _check_items(game_map: GameMap) -> Problem | None:
    needed, items = PLAYERS[game_map.size], game_map.items
    if len(items) >= needed:
        return None
    message = Phrase(
        "A {size}×{size} map needs at least {needed} items besides the flag, and this one has {found}.",
        size=game_map.size,
        needed=needed,
        found=len(items),
    )
    return Problem(Rule.NOT_ENOUGH_ITEMS, message, tuple(item.cell for item in items))


def _check_placement(game_map: GameMap) -> Problem | None:
    occupants = Counter((*game_map.starts, *(item.cell for item in game_map.pickups)))
    cells = sorted(cell for cell, count in occupants.items() if count > 1 or game_map.grid.get(cell) not in GROUND)
    if not cells:
        return None
    message = Phrase(
        "Start points, items and the flag must each have their own cell of floor, water or ice in the grid: {cells}.",
        cells=_describe_cells(cells),
    )
    return Problem(Rule.OBJECT_MISPLACED, message, tuple(cells))


def _describe_cells(cells: Sequence[Cell]) -> Phrase:
    first = [
        Phrase("(row {row}, column {col})", row=quote_value(row), col=quote_value(col))
        for row, col in cells[:_CELLS_IN_A_SENTENCE]
    ]
    if len(cells) == len(first):
        return Phrase("see {cells}", cells=first)
    return Phrase("see {cells} and {more} more", cells=first, more=len(cells) - len(first))
