from datetime import datetime

from django.utils.translation import gettext_lazy as _

from core.games import GameConfig
from core.work.tasks import Task


class JaipurConfig(GameConfig):
    default = True
    name = "jaipur"
    verbose_name = _("Jaipur")
    slug = "jaipur"
    blurb = _("Trade goods and camels against a friend or a bot, and leave the market richer.")

    def fill_demo(self) -> str:
        from jaipur.services import demo

        return f"added {demo.fill()} open games, to play from either seat, to watch or to replay."

    def prune(self, *, before: datetime, dry_run: bool) -> int:
        from jaipur.services import games

        return games.prune(before=before, dry_run=dry_run)

    def list_tasks(self) -> list[Task]:
        from jaipur.services.bots import BOT_MOVES

        return [BOT_MOVES]
