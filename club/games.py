"""What a game with seats tells the club, which knows no rules.

The other direction is three functions of `club.services.tables`: `open_table`, `record_turn` and `record_result`.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from django.apps import apps
from django.http import HttpRequest
from django.urls import reverse
from django.utils.module_loading import import_string

from core.games import GameConfig, MyGames

if TYPE_CHECKING:
    from club.models import Seat, Table


class Started(NamedTuple):
    game_id: int
    turn: int


class TableGameConfig(GameConfig):
    """Its URLs include `club.pages.joining.build_routes`, and name `lobby`, `watch` (id) and `table` (id, seat)."""

    default = False
    api_path: str

    def start_game(self, *, name: str, bots: Sequence[str], like: int | None) -> Started:
        """Store a private game, with a bot's level or "" for each seat. A rematch has the options of game `like`."""
        raise NotImplementedError

    def lock_game(self, game_id: int) -> None:
        """Lock a game's row, or raise `NotFound`. The club calls this before it changes a seat."""
        raise NotImplementedError

    def note_seats(self, table: "Table", seats: Sequence["Seat"]) -> None:
        """Hear that a table is new or that its seats have changed hands, and wake those who follow the game."""
        raise NotImplementedError

    def get_page(self, game_id: int, seat: int | None) -> str:
        if seat is None:
            return reverse(f"{self.label}:watch", args=[game_id])
        return reverse(f"{self.label}:table", args=[game_id, seat])

    def list_my_games(self, request: HttpRequest) -> MyGames:
        # The pages cannot be imported before the apps are loaded, and they import this module.
        games: MyGames = import_string("club.pages.my_tables.list_my_games")(request, self)
        return games


def get_table_game(slug: str) -> TableGameConfig:
    return next(each for each in apps.get_app_configs() if isinstance(each, TableGameConfig) and each.slug == slug)
