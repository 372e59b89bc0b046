import signal
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import CommandError
from rich.progress import MofNCompleteColumn, Progress

from core.management import base
from jaipur.bots import arena


class Command(base.Command):
    help = "Play two Jaipur bots against each other, each deal from both seats, and print the first one's win rate."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        names = ", ".join(arena.CONTENDERS)
        parser.add_argument("first", metavar="A", type=str.lower, choices=arena.CONTENDERS, help=f"one of {names}")
        parser.add_argument("second", metavar="B", type=str.lower, choices=arena.CONTENDERS, help="its opponent")
        parser.add_argument(
            "--games",
            metavar="N",
            type=base.whole_number(1, 1_000_000),
            default=100,
            help="rounded up to whole pairs (default: %(default)s)",
        )
        parser.add_argument(
            "--seed", metavar="N", type=base.whole_number(0), default=0, help="picks the deals (default: 0)"
        )
        parser.add_argument(
            "--iterations",
            metavar="N",
            type=base.whole_number(0),
            help="the length of the hard bot's search (default: as on the server; 0 for none)",
        )

    def handle(
        self, *args: Any, first: str, second: str, games: int, seed: int, iterations: int | None, **options: Any
    ) -> None:
        pairs = (games + 1) // 2
        results = arena.play_paired_games(
            arena.get_contender(first, iterations), arena.get_contender(second, iterations), pairs, seed
        )
        played: list[arena.Game] = []
        console = self.console(errors=True)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with suppress(KeyboardInterrupt), Progress(*columns, console=console, disable=not options["verbosity"]) as bar:
            task = bar.add_task(f"{first} against {second}", total=2 * pairs)
            for game in results:
                played.append(game)
                bar.advance(task)
        del played[len(played) // 2 * 2 :]  # Half a pair would favour one seat.
        if played:
            self.stdout.write(_format_summary(first, second, played))
        if len(played) < 2 * pairs:
            raise CommandError(f"Stopped after {len(played):,} of {2 * pairs:,} games.", returncode=128 + signal.SIGINT)


def _format_summary(first: str, second: str, played: list[arena.Game]) -> str:
    result = arena.compute_standing(played)
    return (
        f"{first} against {second}, {len(played):,} games: "
        f"{result.wins:,} won, {result.draws:,} drawn, {result.losses:,} lost\n"
        f"Win rate: {result.rate:.1%} (95% interval: {result.low:.1%} to {result.high:.1%})\n"
        f"Average margin: {result.margin:+.1f} points"
    )
