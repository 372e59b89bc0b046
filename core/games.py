"""What a game's app tells the rest of the server, which imports no game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.apps import AppConfig, apps
from django.http import HttpRequest, HttpResponse
from django_stubs_ext import StrOrPromise

from core.deprecation import keep_old_names
from core.work.tasks import Task


@dataclass(frozen=True)
class ServeOption:
    """A flag that a game adds to `serve`. It reaches the workers as an environment variable."""

    name: str
    choices: tuple[str, ...]
    help: str

    @property
    def variable(self) -> str:
        return f"LUDOTHEQUE_{self.name.upper()}"


@dataclass(frozen=True)
class MyGame:
    """A line of the home page. The `path` of an offer takes a POST, which accepts it."""

    name: str
    path: str
    status: str
    modified: datetime
    waits: bool = False
    finished: bool = False
    is_offer: bool = False


@dataclass(frozen=True)
class MyGames:
    games: Sequence[MyGame] = ()
    # These announcements can change the list.
    topics: Sequence[str] = ()


class StoringConfig(AppConfig):
    """An app that stores people's data, as `restore` and `prune` need to know it."""

    default = False  # Django must pick the subclass that an app's `apps.py` defines, and not an imported class.

    def holds_data(self) -> bool:
        """Tell whether a restore would overwrite anything but what the migrations store."""
        return any(model._base_manager.exists() for model in self.get_models())

    def delete_expired(self) -> None:
        """Delete what has expired and can never be used again."""

    def list_tasks(self) -> list[Task]:
        """Return the kinds of work that `work` does for this app."""
        return []

    def note_pulse(self) -> bool:
        """Hear, twice a second, that this process answers requests. Return whether that matters just now."""
        return False


class GameConfig(StoringConfig):
    """The pages are at `/<slug>/`, and the home page shows the picture `static/<label>/cover.svg`."""

    slug: str
    blurb: StrOrPromise
    serve_options: tuple[ServeOption, ...] = ()

    def fill_demo(self) -> str:
        """Store something to look at, without touching what people made. Return a line that describes it."""
        raise NotImplementedError

    def prune(self, *, before: datetime, dry_run: bool) -> int:
        """Delete the games that ended before a date, and count them. By default, there are none."""
        return 0

    def list_my_games(self, request: HttpRequest) -> MyGames:
        """Return what the home page shows of this account's or this browser's games, in a fixed number of queries."""
        return MyGames()

    def note_logout(self, request: HttpRequest, response: HttpResponse, account_id: int) -> None:
        """Take from this browser whatever would open the account's games to its next user."""

    def is_slug_taken(self, slug: str) -> bool:
        """Tell whether something of this game already has the slug that a new team would take."""
        return False

    def set_up_team(self, *, team_id: int, slug: str, ruleset: str | None) -> None:
        """Make what a new team has in this game, in the transaction that makes the team."""

    def describe_teams(self, slugs: Mapping[int, str]) -> dict[int, "TeamPlace"]:
        """Given the teams' slugs by their ids, return what `set_up_team` made for each that still has it."""
        return {}


@dataclass(frozen=True)
class TeamPlace:
    """A team's own place in a game, as the class page links to it."""

    label: str
    path: str
    rules: str
    turn: int


def get_storing_apps() -> list[StoringConfig]:
    return [config for config in apps.get_app_configs() if isinstance(config, StoringConfig)]


def get_games() -> list[GameConfig]:
    return [config for config in apps.get_app_configs() if isinstance(config, GameConfig)]


keep_old_names(__name__, games="get_games")
