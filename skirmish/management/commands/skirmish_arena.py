from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from club.management.arena import ArenaCommand
from core.plain.values import read_choice
from mapeditor.samples import SAMPLES
from skirmish.arena import Skirmish
from skirmish.management import maps

_SAMPLES = {sample.name: sample for sample in SAMPLES}


class Command(ArenaCommand):
    help = "Play Skirmish between built-in bots or any programs, each deal from both seats, and print their win rates."
    bots = Skirmish.bots

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--map",
            default=SAMPLES[0].name,
            help=f"{', '.join(_SAMPLES)}, or a file with {maps.HELP} (default: %(default)s)",
        )

    def build_game(self, options: dict[str, Any]) -> Skirmish:
        if name := read_choice(options["map"], list(_SAMPLES)):
            return Skirmish(_SAMPLES[name])
        return Skirmish(maps.read_playable_map(Path(options["map"]), self.stderr.write))
