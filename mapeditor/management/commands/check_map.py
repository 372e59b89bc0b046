from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from core.management import base
from mapeditor.management import sources


class Command(base.Command):
    help = "Print each problem of each map, and exit with 1 if there is any. Needs no database."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE", help=sources.HELP)

    def handle(self, *args: Any, paths: list[Path], **options: Any) -> None:
        maps, failed = sources.read_sources(paths, self.stderr.write), 0
        for label, source in maps.items():
            problems = sources.find_problems(source)
            self.stdout.write("\n".join(sources.format_problems(label, problems)) or f"{label}: valid")
            failed += bool(problems)
        if failed:
            raise CommandError(f"Not valid: {failed} of {len(maps)}.")
