from datetime import datetime

from django.utils.translation import gettext_lazy as _

from core.games import GameConfig


class MastermindConfig(GameConfig):
    default = True
    name = "mastermind"
    verbose_name = _("Mastermind")
    slug = "mastermind"
    blurb = _("Break the code, then let a perfect coach tell your skill from your luck.")

    def prune(self, *, before: datetime, dry_run: bool) -> int:
        from mastermind import services

        return services.prune(before=before, dry_run=dry_run)
