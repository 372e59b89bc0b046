"""Run the benchmarks, one at a time, and print one table."""

import argparse
import time
import traceback
from importlib import import_module
from pathlib import Path

from rich.console import Console
from rich.table import Table

from benchmarks.report import Figure

NAMES = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py") if "\ndef measure(" in path.read_text())


def cells(figure: Figure) -> list[str]:
    bounds = [
        f"{sign} {bound:g}" for sign, bound in (("≥", figure.at_least), ("≤", figure.at_most)) if bound is not None
    ]
    value = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    verdict = ("met" if figure.met else "MISSED") if bounds else ""
    return [figure.work, f"{value} {figure.unit}", ", ".join(bounds), verdict, figure.detail]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(NAMES)}")
    table = Table("Work", "Measured", "Target", "", "From")
    progress = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    failed = []
    for name in names:
        started = time.monotonic()
        try:
            for figure in import_module(f"benchmarks.{name}").measure():
                progress.print(f"{name}: {' | '.join(cells(figure))}", style="dim")
                table.add_row(*cells(figure))
        except Exception:  # One failure must not lose an hour of other figures.
            progress.print(traceback.format_exc())
            failed.append(name)
        progress.print(f"{name} took {time.monotonic() - started:.0f} s")
        table.add_section()
    Console(markup=False, width=None if Console().is_terminal else 200).print(table)
    if failed:
        raise SystemExit(f"These did not finish, and their errors are above: {', '.join(failed)}")


if __name__ == "__main__":
    main()
