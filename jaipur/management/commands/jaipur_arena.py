from argparse import ArgumentParser
from typing import Any

from club.management.arena import ArenaCommand
from core.management import base
from jaipur.arena import Jaipur


class Command(ArenaCommand):
    help = "Play Jaipur between built-in bots or any programs, each deal from both seats, and print their win rates."
    bots = Jaipur.bots

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--iterations",
            metavar="N",
            type=base.whole_number(0),
            help="the length of the hard bot's search (default: as on the server; 0 for none)",
        )

    def build_game(self, options: dict[str, Any]) -> Jaipur:
        return Jaipur(options["iterations"])
