from typing import Any

from core import commands
from core.games import games


class Command(commands.Command):
    help = "Add something to look at in each game, and restore Mastermind's game “test”. Nothing else is lost."

    def handle(self, *args: Any, **options: Any) -> None:
        for game in games():
            self.stdout.write(f"/{game.slug}/: {game.fill_demo()}")
