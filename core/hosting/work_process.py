"""The `work` process that `serve` starts, and starts again whenever it ends."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from core.hosting.processes import NICENESS, build_child_environment
from core.plain import limits

logger = logging.getLogger("ludotheque.work")

_RESTART_SECONDS = 1


class WorkProcess:
    def __init__(self, is_stopping: Callable[[], bool]) -> None:
        self._is_stopping = is_stopping
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._stopped = threading.Lock(), threading.Event()

    @contextmanager
    def keep_running(self) -> Iterator[None]:
        supervisor = threading.Thread(target=self._supervise, daemon=True)
        supervisor.start()
        try:
            yield
        finally:
            with self._lock:
                self._stopped.set()
                if self._process:
                    self._process.terminate()
            # A job that is cut off is rolled back, and is still due at the next start.
            supervisor.join(limits.STOP_WORK_SECONDS)
            if self._process:
                self._process.kill()
            supervisor.join()

    def _supervise(self) -> None:
        if sys.platform != "win32":
            # A terminal signals every process, but the server decides when this one ends. It inherits this mask.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
        while True:
            try:
                with self._lock:
                    if self._stopped.is_set():
                        return
                    process = self._process = _start()
                with process:
                    outcome: object = process.wait()
            except OSError as error:
                outcome = error
            # A service manager stops every process at once, and the workers may take longer than this one.
            if self._stopped.wait(_RESTART_SECONDS) or self._is_stopping():
                return
            logger.error("The work process ended (%s), and is started again.", outcome)


def _start() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-m", "django", "work", "--for-serve"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, env=build_child_environment())
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)
    return process
