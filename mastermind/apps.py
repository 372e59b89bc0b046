from datetime import datetime

from django.utils.translation import gettext_lazy as _

from core.games import GameConfig


class MastermindConfig(GameConfig):
    default = True
    name = "mastermind"
    verbose_name = _("Mastermind")
    slug = "mastermind"
    blurb = _("Break the code, then let a perfect coach tell your skill from your luck.")

    def fill_demo(self) -> str:
        from mastermind import services

        new_name = services.restore_test_game()
        rename_note = f", and the game that had its id is now “{new_name}”" if new_name else ""
        return f"the game “test” is as new{rename_note}; demo games added: {services.add_demo_games()}"

    def holds_data(self) -> bool:
        from mastermind import selectors

        return selectors.holds_data()

    def prune(self, *, before: datetime, dry_run: bool) -> int:
        from mastermind import services

        return services.prune(before=before, dry_run=dry_run)
