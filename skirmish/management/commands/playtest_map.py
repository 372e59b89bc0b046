import json
import signal
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from rich.progress import track

from core.management import base
from core.plain.values import NAME_LENGTH, quote_value
from mapeditor.rules import GameMap
from skirmish.management import maps
from skirmish.playtests import Rate, Report, Tally, play_games, write_report

_MOST_GAMES = 100_000
_UNEVEN = 3


class Command(base.Command):
    help = "Let bots play a map, and print each start point's win rate and the length of the games. Needs no database."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE", help=maps.HELP)
        parser.add_argument(
            "--games",
            metavar="N",
            type=base.whole_number(1, _MOST_GAMES),
            default=200,
            help=f"up to {_MOST_GAMES} (default: %(default)s)",
        )
        parser.add_argument(
            "--seed", metavar="N", type=base.whole_number(0), default=0, help="picks the dice (default: 0)"
        )
        parser.add_argument("--json", action="store_true", help="print the whole report as JSON, with its heat maps")
        parser.add_argument("--require-even", action="store_true", help=f"exit with {_UNEVEN} if the map is uneven")

    def handle(self, *args: Any, path: Path, games: int, seed: int, **options: Any) -> None:
        game_map = maps.read_playable_map(path, self.stderr.write)
        report = write_report(self._play(game_map, seed, games, quiet=not options["verbosity"]))
        if options["json"]:
            self.stdout.write(json.dumps(report))
        elif report["games"]:
            self.stdout.write("\n".join(_format_report(game_map, report)))
        if report["games"] < games:
            raise CommandError(f"Stopped after {report['games']:,} of {games:,} games.", returncode=128 + signal.SIGINT)
        if options["require_even"] and not report["even"]:
            raise CommandError(f"{path}: the map is uneven.", returncode=_UNEVEN)

    def _play(self, game_map: GameMap, seed: int, games: int, *, quiet: bool) -> Tally:
        """Play deal by deal, until the end or Ctrl+C."""
        tally, seats, console = play_games(game_map, seed, range(0)), len(game_map.starts), self.console(errors=True)
        hidden = quiet or not console.is_terminal
        with suppress(KeyboardInterrupt):
            for first in track(range(0, games, seats), "Playing", console=console, transient=True, disable=hidden):
                tally += play_games(game_map, seed, range(first, min(first + seats, games)))
        return tally


def _format_report(game_map: GameMap, report: Report) -> Iterator[str]:
    fair, lengths = report["fairShare"], report["lengths"]
    name = quote_value(game_map.name, NAME_LENGTH) or "A map with no name"
    yield f"{name}: {game_map.size}×{game_map.size}, {game_map.played_as}, games: {report['games']:,}"
    yield "Start  Row  Column  Win rate    95% interval"
    for number, (cell, rate) in enumerate(zip(game_map.starts, report["starts"], strict=True), 1):
        interval = f"{rate['low']:.1%} to {rate['high']:.1%}"
        yield f"{number:5}{cell.row:5}{cell.col:8}{rate['winRate']:10.1%}{interval:>16}{_format_remark(rate, fair)}"
    if report["even"]:
        yield f"Even, as far as these games show: every interval holds the fair share of {fair:.1%}."
    else:
        yield f"Uneven: the fair share of {fair:.1%} is outside an interval."
    yield "Wins by place in the order of play: " + ", ".join(f"{rate['winRate']:.1%}" for rate in report["places"])
    yield (
        f"Rounds: median {report['medianRounds']:g}, from {lengths[0]['rounds']} to {lengths[-1]['rounds']}. "
        f"The limit ended {report['limitShare']:.1%} of the games."
    )


def _format_remark(rate: Rate, fair: float) -> str:
    if rate["low"] > fair:
        return "  too strong"
    return "  too weak" if rate["high"] < fair else ""
