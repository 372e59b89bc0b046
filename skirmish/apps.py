from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.games import CASUAL, MapCopy, Started, TableGameConfig, Terms
from core.accounts.callers import Caller
from core.i18n import translate
from core.work.tasks import Task
from skirmish.bots import Level
from skirmish.rules import Action

if TYPE_CHECKING:
    from club.models import Seat, Table


class SkirmishConfig(TableGameConfig):
    default = True
    name = "skirmish"
    verbose_name = _("Skirmish")
    slug = "skirmish"
    blurb = _("Fight on a map that you have drawn, or carry off its flag, with up to five friends or bots.")
    api_path = "/api/skirmishes"
    bot_levels = tuple(level.value for level in Level)
    move_routes = {action.value: "moves" for action in Action}

    def start_game(
        self,
        *,
        name: str,
        bots: Sequence[str],
        like: int | None,
        terms: Terms = CASUAL,
        map_copy: MapCopy | None = None,
    ) -> Started:
        from skirmish.services import games

        game = games.start_game(name=name, bots=bots, like=like, terms=terms, map_copy=map_copy)
        return Started(game.pk, game.turn)

    def list_maps(self, caller: Caller) -> list[tuple[str, str]]:
        from mapeditor.selectors import search_maps
        from skirmish.services.games import choose_sample

        usual = gettext("The usual map (%(name)s)") % {"name": choose_sample(2).game_map.name}
        stored = list(search_maps(visible=True, order="name", caller=caller).values_list("key", "name"))
        return [("", usual), *stored] if stored else []

    def copy_map(self, key: str, caller: Caller) -> MapCopy:
        from skirmish.selectors.games import copy_map

        return copy_map(key, caller)

    def note_seats(self, table: "Table", seats: Sequence["Seat"]) -> None:
        from skirmish.selectors.games import get_game

        get_game(table.game_id).copy_seats(table, seats)

    def name_bot(self, level: str) -> str:
        from skirmish.models import BOT_NAMES

        return str(BOT_NAMES[Level(level)])

    def name_seat(self, seat: int) -> str:
        from skirmish.pages.wording import FIGURES

        return translate(FIGURES[seat])

    def fill_demo(self) -> str:
        from club.services.demo import add_tournaments
        from skirmish.services import demo

        games, tournaments = demo.fill(), add_tournaments(self.slug)
        return f"added {games} open games to play, watch or replay, and {tournaments} tournaments under “Club”."

    def list_tasks(self) -> list[Task]:
        from skirmish.services.bots import BOT_TASKS
        from skirmish.services.playtests import PLAYTESTS
        from skirmish.services.turns import CLOCKS

        return [*BOT_TASKS, CLOCKS, PLAYTESTS]

    def delete_expired(self) -> None:
        from skirmish.services.games import delete_abandoned_tries
        from skirmish.services.playtests import delete_expired_playtests

        delete_abandoned_tries()
        delete_expired_playtests()
