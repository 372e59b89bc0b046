import math
import signal
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import InterfaceError, OperationalError, connection

from core.management import base
from rongeurs.rules.events import Kind
from rongeurs.rules.players import COMMAND
from rongeurs.services import turns, worlds

_WAKE_SECONDS = 0.1


def parse_seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise ArgumentTypeError(f"“{text}” is not a number of seconds above 0")
    return value


@contextmanager
def catch_stop_signals() -> Iterator[Callable[[], bool]]:
    """Yield a function that tells whether SIGINT or SIGTERM has come, so that the current turn can finish first."""
    received: list[int] = []
    signals = (signal.SIGINT, signal.SIGTERM)
    handlers = {each: signal.signal(each, lambda number, frame: received.append(number)) for each in signals}
    try:
        yield lambda: bool(received)
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)


class Command(base.Command):
    help = "Play turns of Rongeurs, and print a line for each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--turns", metavar="N", type=base.whole_number(1), help="default: 1, or no end with --every"
        )
        parser.add_argument("--world", metavar="SLUG", help="default: the world of the bare routes")
        parser.add_argument("--every", metavar="SECONDS", type=parse_seconds, help="keep playing until a signal")

    def handle(self, *args: Any, world: str | None, every: float | None, **options: Any) -> None:
        wanted = options["turns"] or (math.inf if every else 1)
        played, due = 0, time.monotonic()
        with catch_stop_signals() as should_stop:
            while played < wanted and not should_stop():
                if (wait := due - time.monotonic()) > 0:
                    time.sleep(min(wait, _WAKE_SECONDS))
                    continue
                due = time.monotonic() + (every or 0)
                played += self.play(world, retry=bool(every))

    def play(self, slug: str | None, *, retry: bool) -> bool:
        """Play one turn, and tell whether it was played. With `retry`, a busy or restarting database is not fatal."""
        try:
            report = turns.play(slug=worlds.prepare_served_world() if slug is None else slug, player=COMMAND)
        except (OperationalError, InterfaceError) as error:
            if not retry:
                raise
            self.stderr.write(f"The turn will be tried again: {str(error).splitlines()[0]}")
            connection.close()
            return False
        entered, eliminated = (report.counts.get(kind, 0) for kind in (Kind.ENTERED, Kind.ELIMINATED))
        self.stdout.write(
            f"Turn {report.number} of {report.world}: "
            f"{entered} entered, {eliminated} eliminated, {report.population} in play."
        )
        self.stdout.flush()
        return True
