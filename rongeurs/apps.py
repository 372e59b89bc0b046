from collections.abc import Mapping

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.games import GameConfig, MyGames, ServeOption, TeamPlace
from core.work.tasks import Task
from rongeurs.rules.worlds import Ruleset


class RongeursConfig(GameConfig):
    default = True
    name = "rongeurs"
    verbose_name = _("Rongeurs")
    slug = "rongeurs"
    blurb = _("Run a show business of hamsters, chinchillas and rats, turn after turn.")
    serve_options = (
        ServeOption("ruleset", tuple(map(str, Ruleset)), "the rules that the bare Rongeurs routes play, such as /turn"),
    )

    def fill_demo(self) -> str:
        from rongeurs import demo

        return demo.fill()

    def list_tasks(self) -> list[Task]:
        from rongeurs.services import erasing, timers

        return [
            # With a second thread, one large world does not hold up the others on PostgreSQL.
            Task("The timer of Rongeurs world", timers.list_timers, timers.play_timed_turn, threads=2),
            Task("The erasing of Rongeurs world", erasing.list_deleted_worlds, erasing.erase_deleted_world),
        ]

    def list_my_games(self, request: HttpRequest) -> MyGames:
        from core.accounts.access import get_caller
        from rongeurs import home

        account_id = get_caller(request).account_id
        return MyGames() if account_id is None else home.list_my_games(account_id)

    def holds_data(self) -> bool:
        from rongeurs.selectors import worlds

        return worlds.holds_data()

    def is_slug_taken(self, slug: str) -> bool:
        from rongeurs import teams

        return teams.is_slug_taken(slug)

    def set_up_team(self, *, team_id: int, slug: str, ruleset: str | None) -> None:
        from rongeurs import teams

        teams.create_world(team_id=team_id, slug=slug, ruleset=ruleset)

    def describe_teams(self, slugs: Mapping[int, str]) -> dict[int, TeamPlace]:
        from rongeurs import teams

        return teams.describe_worlds(slugs)
