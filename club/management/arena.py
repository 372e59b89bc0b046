"""The base of each game's arena command."""

import json
import shlex
import signal
from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from rich.progress import MofNCompleteColumn, Progress

from club.arena import reports, workers
from club.arena.commands import CannotStart, read_command
from club.arena.games import Game
from club.arena.referee import Contest, Player, Record
from club.arena.saving import LostGames
from core.management import base
from core.plain.values import read_choice

_FAULTS_SHOWN = 3
_LOST_GAMES = Path("lost-games")


class _AnyPlayer(list[str]):
    """The built-in names, for tools that complete arguments. A command is as good a choice."""

    def __contains__(self, value: object) -> bool:
        return True


class ArenaCommand(base.Command):
    needs_database = False
    bots: Sequence[str]

    def build_game(self, options: dict[str, Any]) -> Game:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        player: dict[str, Any] = {"type": self._read_player, "choices": _AnyPlayer(self.bots)}
        names = ", ".join(self.bots)
        parser.add_argument("first", metavar="A", help=f"one of {names}, or a program's file or command", **player)
        parser.add_argument("second", metavar="B", help="its opponent", **player)
        parser.add_argument("others", metavar="C", nargs="*", default=[], help="more, for a round robin", **player)
        parser.add_argument(
            "--games",
            metavar="N",
            type=base.whole_number(1, 1_000_000),
            default=100,
            help="between each two players, rounded up to whole pairs (default: %(default)s)",
        )
        parser.add_argument(
            "--seed", metavar="N", type=base.whole_number(0), default=0, help="picks the deals (default: 0)"
        )
        for name, purpose in [("move", "a program's time for a move"), ("start", "added to its first move")]:
            parser.add_argument(
                f"--{name}-seconds",
                metavar="S",
                type=read_seconds,
                default=Contest._field_defaults[f"{name}_seconds"],
                help=f"{purpose} (default: %(default)s)",
            )
        parser.add_argument(
            "--jobs",
            metavar="N",
            type=base.whole_number(1, 256),
            default=workers.count_cores(),
            help="games played at once (default: one for each core)",
        )
        parser.add_argument(
            "--save", metavar="FOLDER", type=Path, help=f"for lost games (default: {_LOST_GAMES}, if a program plays)"
        )
        parser.add_argument("--json", action="store_true", help="print the results and every game as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        contest = Contest(
            self.build_game(options),
            [options["first"], options["second"], *options["others"]],
            deals=(options["games"] + 1) // 2,
            seed=options["seed"],
            move_seconds=options["move_seconds"],
            start_seconds=options["start_seconds"],
        )
        per_deal = workers.count_games_per_deal(contest)
        records, files = self._play(contest, options)
        del records[len(records) // per_deal * per_deal :]  # Part of a deal would favour one seat.
        report = reports.build_report(contest, records, files)
        if options["json"]:
            self.stdout.write(json.dumps(report))
        elif records:
            self.stdout.write(reports.format_report(report))
            if files:
                first = next(iter(files.values()))
                self.stdout.write(f"Lost games saved in {first.parent}: {len(files):,}. To see one in the browser:")
                self.stdout.write(f"  ludotheque {contest.game.label}_replay {shlex.quote(str(first))}")
        if len(records) < (total := contest.deals * per_deal):
            raise CommandError(f"Stopped after {len(records):,} of {total:,} games.", returncode=128 + signal.SIGINT)

    def _read_player(self, text: str) -> Player:
        if bot := read_choice(text, self.bots):
            return Player(bot)
        try:
            command = read_command(text)
        except CannotStart as error:
            bots = ", ".join(self.bots)
            raise ArgumentTypeError(f"invalid choice: {text!r} (choose from {bots}, or a program). {error}") from None
        return Player(command.text, command)

    def _play(self, contest: Contest, options: dict[str, Any]) -> tuple[list[Record], dict[int, Path]]:
        """Play until the end or Ctrl+C. Return the records, and the files of the saved games by their number."""
        folder = options["save"] or (_LOST_GAMES if any(player.command for player in contest.players) else None)
        lost = LostGames(contest, folder) if folder else None
        records: list[Record] = []
        files: dict[int, Path] = {}
        faults: Counter[int | None] = Counter()
        console = self.console(errors=True)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with (
            suppress(KeyboardInterrupt),
            Progress(*columns, console=console, disable=not options["verbosity"]) as bar,
            closing(workers.play_contest(contest, options["jobs"])) as played,
        ):
            task = bar.add_task("Playing", total=contest.deals * workers.count_games_per_deal(contest))
            for number, record in enumerate(played, 1):
                records.append(record._replace(replay={}))
                if record.forfeit and faults[record.loser] < _FAULTS_SHOWN:
                    faults[record.loser] += 1
                    console.print(reports.format_forfeit(contest, number, record), soft_wrap=True)
                try:
                    if lost and (path := lost.save(number, record)):
                        files[number] = path
                except OSError as error:
                    console.print(f"Lost games cannot be saved in {folder}: {error.strerror}.", soft_wrap=True)
                    lost = None
                bar.advance(task)
        return records, files


def read_seconds(text: str) -> float:
    with suppress(ValueError):
        if 0.001 <= (seconds := float(text.replace(",", ".").strip().removesuffix("s"))) <= 86_400:
            return seconds
    raise ArgumentTypeError(f"“{text}” is not a number of seconds from 0.001 to 86400")
