from typing import Any

from core.games import get_games
from core.management import base


class Command(base.Command):
    help = "Add something to look at in each game, and restore Mastermind's game “test”. Nothing else is lost."

    def handle(self, *args: Any, **options: Any) -> None:
        for game in get_games():
            self.stdout.write(f"/{game.slug}/: {game.fill_demo()}")
