from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from club.games import CASUAL, MapCopy, Started, TableGameConfig, Terms
from core.i18n import translate
from core.work.tasks import Task
from jaipur.bots import Level
from jaipur.rules import Action

if TYPE_CHECKING:
    from club.models import Seat, Table


class JaipurConfig(TableGameConfig):
    default = True
    name = "jaipur"
    verbose_name = _("Jaipur")
    slug = "jaipur"
    blurb = _("Trade goods and camels against a friend or a bot, and leave the market richer.")
    api_path = "/games"
    has_hints = True
    bot_levels = tuple(level.value for level in Level)
    move_routes = {action.value: action.value for action in Action}

    def start_game(
        self,
        *,
        name: str,
        bots: Sequence[str],
        like: int | None,
        terms: Terms = CASUAL,
        map_copy: MapCopy | None = None,
    ) -> Started:
        from jaipur.services import seats

        game = seats.start_game(name=name, bots=bots, like=like, terms=terms)
        return Started(game.pk, game.turn)

    def note_seats(self, table: "Table", seats: Sequence["Seat"]) -> None:
        from jaipur.models import Game

        Game.objects.get_by_id(table.game_id).copy_seats(table, seats)

    def name_bot(self, level: str) -> str:
        from jaipur.pages.wording import BOT_NAMES

        return translate(BOT_NAMES[Level(level)])

    def fill_demo(self) -> str:
        from club.services.demo import add_tournaments
        from jaipur.services import demo

        games, tournaments = demo.fill(), add_tournaments(self.slug)
        return f"added {games} open games to play, watch or replay, and {tournaments} tournaments under “Club”."

    def list_tasks(self) -> list[Task]:
        from jaipur.services.bots import BOT_MOVES
        from jaipur.services.turns import CLOCKS

        return [BOT_MOVES, CLOCKS]
