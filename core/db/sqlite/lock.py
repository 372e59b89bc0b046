"""The writers' lock. SQLite's own sleep and retry lets a writer wait many times longer than its place in line."""

import threading
import time
from contextlib import ExitStack
from functools import cache

from django.db import OperationalError
from filelock import FileLock

from core.plain import limits

_POLL_SECONDS = 0.0005


class WritersLock:
    """Threads queue in their process, and the first of each process queues on two files.

    The process that waits holds the turnstile, so a busy process cannot take the lock twice in a row and starve it.
    """

    def __init__(self, database: str) -> None:
        self._threads = threading.Lock()
        self._turnstile = FileLock(f"{database}.turnstile", mode=0o600, thread_local=False)
        self._file = FileLock(f"{database}.lock", mode=0o600, thread_local=False)

    def acquire(self) -> None:
        deadline = time.monotonic() + limits.LOCK_SECONDS
        if not self._threads.acquire(timeout=limits.LOCK_SECONDS):
            raise OperationalError("the database stayed locked")
        with ExitStack() as on_failure:
            on_failure.callback(self._threads.release)
            try:
                with self._turnstile.acquire(_seconds_until(deadline), _POLL_SECONDS):
                    self._file.acquire(_seconds_until(deadline), _POLL_SECONDS)
            except OSError as error:  # The Timeout of filelock is an OSError.
                raise OperationalError(f"the database stayed locked: {error}") from error
            on_failure.pop_all()

    def release(self) -> None:
        try:
            self._file.release()
        finally:
            self._threads.release()


def _seconds_until(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0)


_creating = threading.Lock()
_lock_for = cache(WritersLock)


def get_writers_lock(database: str) -> WritersLock:
    """Return the one lock that this process has for a database file."""
    with _creating:
        return _lock_for(database)
