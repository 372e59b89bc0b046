from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from django.core.management import CommandError, CommandParser

from core.management import base
from mapeditor import rules, services
from mapeditor.management import sources
from mapeditor.submissions import Submission


class Command(base.Command):
    help = "Store maps from files: all of them, or none if any has a problem. A known _id updates that map."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE", help=sources.HELP)
        parser.add_argument("--replace", action="store_true", help="also update a stored map that has the same name")

    def handle(self, *args: Any, paths: list[Path], replace: bool, **options: Any) -> None:
        maps = sources.read_sources(paths, self.stderr.write)
        # The rules that need no database are checked first, because the transaction holds other writers up.
        problems = {label: sources.find_problems(source) for label, source in maps.items()}
        if any(problems.values()):
            self._refuse(problems)
        submissions = {label: source for label, source in maps.items() if isinstance(source, Submission)}
        try:
            outcomes = services.store_collection(submissions=submissions, by_name=replace)
        except services.InvalidCollection as invalid:
            self._refuse(invalid.problems, "" if replace else " With --replace, a file updates the map of its name.")
        self.stdout.write("Maps: " + ", ".join(f"{outcomes.count(kind)} {kind}" for kind in services.Outcome) + ".")

    def _refuse(self, problems: Mapping[str, Sequence[rules.Problem]], advice: str = "") -> NoReturn:
        for label, map_problems in problems.items():
            for line in sources.format_problems(label, map_problems):
                self.stderr.write(line)
        raise CommandError(f"Nothing was imported.{advice}")
