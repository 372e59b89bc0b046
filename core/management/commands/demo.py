from typing import Any

from core.games import get_games
from core.management import base
from core.work.waking import leave_work_to_its_process


class Command(base.Command):
    help = "Add something to look at in each game, and restore Mastermind's game “test”. Nothing else is lost."

    def handle(self, *args: Any, **options: Any) -> None:
        leave_work_to_its_process()  # The server plays the bots' moves, since this process ends at once.
        for game in get_games():
            self.stdout.write(f"/{game.slug}/: {game.fill_demo()}")
