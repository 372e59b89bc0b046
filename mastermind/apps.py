from datetime import datetime

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.games import GameConfig, MyGames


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

    def list_my_games(self, request: HttpRequest) -> MyGames:
        from core.accounts.access import get_caller
        from mastermind import home

        account_id = get_caller(request).account_id
        return MyGames() if account_id is None else home.list_my_games(account_id)

    def holds_data(self) -> bool:
        from mastermind import selectors

        return selectors.holds_data()

    def prune(self, *, before: datetime, dry_run: bool) -> int:
        from mastermind import services

        return services.prune(before=before, dry_run=dry_run)
