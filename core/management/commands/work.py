import os
import signal
import sys
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from core.live.changes import EVERYTHING
from core.live.watcher import watch_changes
from core.management import base
from core.work.runner import Runner
from core.work.waking import WORK, leave_work_to_its_process


class Command(base.Command):
    help = "Move bots, and run clocks, tournaments and timed turns. `serve` runs this, unless it has --no-work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--for-serve", action="store_true", help=SUPPRESS)

    def execute(self, *args: Any, **options: Any) -> str | None:
        # `serve` has migrated the database, and this process waits for it if it has gone away since.
        self.needs_database = not options.get("for_serve")
        return super().execute(*args, **options)

    def handle(self, *args: Any, for_serve: bool, **options: Any) -> None:
        leave_work_to_its_process()
        runner = Runner()
        stop_signals: list[int] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, frame: stop_signals.append(number))
        if for_serve:
            threading.Thread(target=_exit_with_parent, daemon=True).start()
        else:
            self.stdout.write("Doing the work that falls due (Ctrl+C stops it)")
            self.stdout.flush()
        watch_changes(lambda topics: runner.wake.set() if topics & {WORK, EVERYTHING} else None)
        while not stop_signals:
            runner.sleep(runner.start_due_jobs())
        runner.close()


def _exit_with_parent() -> None:
    """Wait until the pipe from `serve` closes, as it does when that process is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)
