"""A stored game as the API's JSON."""

from typing import NotRequired, TypedDict

from club.models.games import Status
from club.selectors.clocks import TermsView, format_terms
from skirmish.bots import Level
from skirmish.models import Game
from skirmish.rules import Ending, forms


class Summary(TypedDict):
    id: int
    name: str


class MapView(TypedDict):
    """A row has a mark for each cell: `.` floor, `w` water, `i` ice, `#` wall, and `D` or `o` for a door.

    `id` is that of the stored map that the game was copied from, which may have changed since.
    """

    id: NotRequired[str]
    name: str
    size: int
    rows: list[str]


class Result(TypedDict):
    reason: Ending


class Ended(TypedDict):
    result: NotRequired[Result]


class GameView(Summary, forms.Field, TermsView, Ended):
    """Players and spectators see the same. `winners`, `reason` and `result` come at the end."""

    status: Status
    moveCount: int
    bots: list[Level | None]
    map: MapView
    rules: forms.Numbers


class CreatedGame(GameView):
    """`seats` holds the tokens of a private game, null for a bot's. They are shown only this once.

    `watchToken` opens the view, the history and the replay, and nothing else.
    """

    seats: NotRequired[list[str | None]]
    watchToken: NotRequired[str]


def build_view(game: Game) -> GameView:
    position = game.position
    grid = position.board.grid
    view: GameView = {
        "id": game.pk,
        "name": game.name,
        "status": Status(game.status),
        "moveCount": game.move_count,
        "bots": [Level(bot) if bot else None for bot in game.bots],
        **forms.format_position(position),
        "map": MapView(name=game.map_name, size=grid.size, rows=list(grid.rows)),
        "rules": forms.format_ruleset(position.ruleset),
        **format_terms(game),
        **_format_ending(position.ending),
    }
    if game.map_key:
        view["map"]["id"] = game.map_key
    return view


def _format_ending(ending: Ending | None) -> Ended:
    return {"result": Result(reason=ending)} if ending else {}
