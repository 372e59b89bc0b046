"""Telling the runners that work is due. A process that `serve` did not start runs it in a thread of its own."""

import threading
from contextlib import suppress
from math import inf

from django.db import transaction

from core.live.changes import announce
from core.work.pulse import PULSE_SECONDS, send_pulse
from core.work.runner import Runner

WORK = "work"

_lock = threading.Lock()
_own_runner: Runner | None = None
_has_work_process = False


def announce_work() -> None:
    """Call this in the transaction that makes something due, or due sooner."""
    announce(WORK)
    resume_work()


def resume_work() -> None:
    """Call this on reading something that has work pending, which a restarted `runserver` would not know of."""
    if not _has_work_process:
        transaction.on_commit(_wake_own_runner, robust=True)


def leave_work_to_its_process() -> None:
    global _has_work_process
    _has_work_process = True


def _wake_own_runner() -> None:
    global _own_runner
    with _lock:
        if _own_runner is None:
            _own_runner = Runner(keeps_connections=False)
            threading.Thread(target=_run_until_idle, args=(_own_runner,), name="runner", daemon=True).start()
        _own_runner.wake.set()


def _run_until_idle(runner: Runner) -> None:
    global _own_runner
    try:
        with suppress(RuntimeError):  # The interpreter is ending, and takes no more jobs.
            while True:
                delay = min(PULSE_SECONDS if send_pulse() else inf, runner.start_due_jobs())
                with _lock:
                    if delay == inf and not runner.wake.is_set():
                        _own_runner = None
                        return
                runner.sleep(delay)
    finally:
        with _lock:
            _own_runner = None if _own_runner is runner else _own_runner
        runner.close()
