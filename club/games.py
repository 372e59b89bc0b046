"""What a game with seats tells the club, which knows no rules.

The other direction is `store_game` and `tell_table` of `club.services.games`.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from django.apps import apps
from django.db.models.signals import post_delete
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.module_loading import import_string

from core.accounts.callers import Caller
from core.games import GameConfig, MyGames
from core.i18n import translate
from core.plain.errors import NotFound, Refusal
from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_choice

if TYPE_CHECKING:
    from club.models import Seat, Table
    from club.models.games import TableGame


class Started(NamedTuple):
    game_id: int
    turn: int


class Terms(NamedTuple):
    """How a game is refereed. Its model keeps these by inheriting `club.models.Refereed`."""

    move_seconds: int | None = None
    hints: bool = True
    rated: bool = False


CASUAL = Terms()
# This is JSON, of which the club reads only `id` and `name`.
MapCopy = dict[str, Any]


class TableGameConfig(GameConfig):
    """Its model `Game` is a `club.models.games.TableGame`, and its URLs include `club.pages.joining.build_routes`.

    They name `lobby`, `watch` (id), `replay` (id) and `table` (id, seat). Its model `Move` has a `game` and a `number`.
    """

    default = False
    api_path: str
    has_hints = False
    bot_levels: tuple[str, ...] = ()
    """The simplest comes first."""
    move_routes: Mapping[str, str] = {}
    """Each action has the route, under a seat's path, to which `connect` posts such a move."""

    @property
    def game_model(self) -> type["TableGame"]:
        return cast(type["TableGame"], self.get_model("Game"))

    def ready(self) -> None:
        post_delete.connect(import_string("club.services.games.delete_table"), self.game_model)
        post_delete.connect(import_string("club.services.erasing.erase_moves"), self.game_model)

    def prune(self, *, before: datetime, dry_run: bool) -> int:
        count: int = import_string("club.services.games.prune")(self.game_model, before=before, dry_run=dry_run)
        return count

    def start_game(
        self,
        *,
        name: str,
        bots: Sequence[str],
        like: int | None,
        terms: Terms = CASUAL,
        map_copy: MapCopy | None = None,
    ) -> Started:
        """Store a private game, with a bot's level or "" for each seat. Every seat may be a bot's.

        A rematch has the options and the terms of game `like`, but is never rated.
        """
        raise NotImplementedError

    def list_maps(self, caller: Caller) -> list[tuple[str, str]]:
        """Return the id and the name of each map that a challenge or a tournament may have. The default's id is ""."""
        return []

    def copy_map(self, key: str, caller: Caller) -> MapCopy:
        """Return all that `start_game` will need of a stored map, or refuse it."""
        raise Refusal("INVALID_OPTION", Phrase("This game is not played on a map."))

    def lock_game(self, game_id: int) -> None:
        """Lock a game's row, or raise `NotFound`. The club calls this before it changes a seat."""
        import_string("club.models.games.fetch_game")(self.game_model, game_id, lock=True)

    def note_seats(self, table: "Table", seats: Sequence["Seat"]) -> None:
        """Hear that a table is new or that its seats have changed hands, and wake those who follow the game."""
        raise NotImplementedError

    def read_bot(self, name: str) -> str:
        if level := read_choice(name, self.bot_levels):
            return level
        phrase = Phrase("There is no bot “{name}”: the bots are {bots}.", name=quote_value(name), bots=self.bot_levels)
        raise Refusal("INVALID_OPTION", phrase)

    def name_bot(self, level: str) -> str:
        """Return what the pages call a built-in bot, in the reader's language."""
        return level

    def name_seat(self, seat: int) -> str:
        return translate(Phrase("Seat {seat}", seat=seat))

    def get_replay_page(self, game_id: int) -> str:
        return reverse(f"{self.label}:replay", args=[game_id])

    def get_page(self, game_id: int, seat: int | None) -> str:
        if seat is None:
            return reverse(f"{self.label}:watch", args=[game_id])
        return reverse(f"{self.label}:table", args=[game_id, seat])

    def list_my_games(self, request: HttpRequest) -> MyGames:
        # The pages cannot be imported before the apps are loaded, and they import this module.
        games: MyGames = import_string("club.pages.my_tables.list_my_games")(request, self)
        return games

    def note_logout(self, request: HttpRequest, response: HttpResponse, account_id: int) -> None:
        import_string("club.pages.cookies.drop_account_cookies")(request, response, self.slug, account_id)


def list_table_games() -> list[TableGameConfig]:
    return [each for each in apps.get_app_configs() if isinstance(each, TableGameConfig)]


def get_table_game(slug: str) -> TableGameConfig:
    if config := next((each for each in list_table_games() if each.slug == slug), None):
        return config
    raise NotFound("GAME_NOT_FOUND", Phrase("There is no game named “{name}” with seats.", name=quote_value(slug)))
