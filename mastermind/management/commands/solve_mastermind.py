import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import CommandParser
from rich import box
from rich.progress import Progress
from rich.table import Column, Table

from core.management import base
from mastermind import solver
from mastermind.rules import COLOR_COUNTS, PEGS, Variant

SECONDS_BETWEEN_LINES = 5


class Command(base.Command):
    help = "Play a Mastermind strategy against every code, and count the guesses."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        for option, allowed, default in (("--pegs", PEGS, Variant.pegs), ("--colors", COLOR_COUNTS, Variant.colors)):
            reader = base.whole_number(allowed[0], allowed[-1])
            parser.add_argument(option, type=reader, default=default, help="(default: %(default)s)")
        parser.add_argument(
            "--no-duplicates", dest="duplicates", action="store_false", help="the code repeats no colour"
        )
        parser.add_argument(
            "--strategy",
            type=str.lower,
            choices=[strategy.value for strategy in solver.Strategy],
            default=solver.Strategy.OPTIMAL.value,
            help="(default: %(default)s)",
        )

    def handle(self, *args: Any, pegs: int, colors: int, duplicates: bool, strategy: str, **options: Any) -> None:
        with self.show_progress() as report:
            solution = solver.solve(Variant(pegs, colors, duplicates), solver.Strategy(strategy), report)
        self.stdout.write(f"Strategy: {strategy}, on {solution.codes} codes of {pegs} pegs and {colors} colours")
        self.stdout.write(f"Opening: {' '.join(solution.opening)}")
        self.stdout.write(f"Total: {solution.total}")
        self.stdout.write(f"Mean: {solution.mean:.4f}")
        self.stdout.write(f"Worst case: {solution.worst_case}")
        table = Table(*(Column(title, justify="right") for title in ("Guesses", "Codes", "Share")), box=box.SIMPLE)
        for guesses, codes in solution.distribution.items():
            table.add_row(str(guesses), str(codes), f"{codes / solution.codes:.1%}")
        self.console().print(table)

    @contextmanager
    def show_progress(self) -> Iterator[solver.Progress]:
        """Yield a callback that draws a bar on a terminal, or writes a line every few seconds in a log."""
        console = self.console(errors=True)
        if console.is_terminal:
            with Progress(console=console, transient=True) as bar:
                task = bar.add_task("Solving", total=None)
                yield lambda solved, codes: bar.update(task, completed=solved, total=codes)
            return
        last_line_time = time.monotonic()

        def write_line(solved: int, codes: int) -> None:
            nonlocal last_line_time
            if time.monotonic() - last_line_time >= SECONDS_BETWEEN_LINES:
                last_line_time = time.monotonic()
                console.print(f"Solved {solved} of {codes} codes")

        yield write_line
