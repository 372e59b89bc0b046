"""The JSON that the map service takes and gives."""

from typing import Any, Literal, NotRequired, Required, TypedDict

from mapeditor.rules import Tile

Size = Literal[10, 15, 20]


class Position(TypedDict):
    """Rows and columns are counted from 0, from the top left."""

    row: int
    col: int


class SentCell(TypedDict):
    """`type` is a tile, or the path of an image that is named for one. An item has an `id` or a `name`."""

    type: str
    item: NotRequired[dict[str, Any] | None]


class SentGrid(TypedDict):
    """`matrix` is a list of rows."""

    size: NotRequired[Size]
    matrix: list[list[SentCell]]


class SentMap(TypedDict, total=False):
    """`mode` is CTF or classic. `imageUrl` is kept if it is a PNG, JPEG or WebP data URL.

    `private` and `team` say who shares a new map.
    """

    _id: str
    name: str
    description: str
    mode: str
    size: Size
    isVisible: bool
    imageUrl: str
    private: bool
    team: str
    grid: Required[SentGrid]
    startPoints: list[Position]


class CellView(TypedDict):
    """`positionX` is the row and `positionY` the column. `wallMask` adds 1, 2, 4 and 8, clockwise from above."""

    type: Tile
    image: str
    wallMask: NotRequired[int]
    item: dict[str, Any] | None
    positionX: int
    positionY: int
    isOccupied: bool
    isOccupiedByItem: bool
    player: None


class GridView(TypedDict):
    size: Size
    matrix: list[list[CellView]]


class _Outline(TypedDict):
    name: str
    description: str
    mode: str
    size: Size
    startPoints: list[Position]
    items: list[dict[str, Any]]


class MapSummary(_Outline):
    """A stored map without its grid."""

    _id: str
    isVisible: bool
    imageUrl: str
    lastModified: str


class MapView(MapSummary):
    """A stored map."""

    grid: GridView


class ImportedMap(_Outline):
    """A map that is stored nowhere. It has an id, a visibility or a picture only if its file had one."""

    grid: GridView
    _id: NotRequired[str]
    isVisible: NotRequired[bool]
    imageUrl: NotRequired[str]


class ProblemView(TypedDict):
    code: str
    message: str
    cells: list[Position]


class StandingView(TypedDict):
    """The measures of one start point: how many cells it reaches first, and its costs to reach things."""

    territory: int
    nearestItem: int | None
    nearestRival: int | None
    flag: int | None


class FairnessView(TypedDict):
    """`owners` gives each cell's start as an index into `starts`, and `costs` its cost from the nearest start."""

    starts: list[StandingView]
    balance: float
    owners: list[list[int | None]]
    costs: list[list[int | None]]
    chokepoints: list[Position]


class Report(TypedDict):
    valid: bool
    problems: list[ProblemView]
    fairness: FairnessView | None


class Import(TypedDict):
    """`warnings` names what a Tiled file holds and the map could not keep. It is absent if nothing was lost."""

    map: ImportedMap
    report: Report
    warnings: NotRequired[list[ProblemView]]


class Change(Position):
    type: str


class Stroke(TypedDict):
    grid: SentGrid
    changes: list[Change]


class PaintedCell(Position):
    type: Tile
    image: str
    wallMask: NotRequired[int]


class Painted(TypedDict):
    cells: list[PaintedCell]


class RevisionView(TypedDict):
    """One save. `imageUrl` is the address of its preview."""

    number: int
    name: str
    description: str
    mode: str
    size: Size
    balance: float
    imageUrl: str
    lastModified: str
