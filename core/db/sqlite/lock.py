"""The writers' lock. SQLite's own sleep and retry lets a writer wait many times longer than its place in line."""

import os
import sys
import threading
import time
from contextlib import ExitStack, suppress
from functools import cache, cached_property

from django.db import OperationalError

from core.plain import limits

_POLL_SECONDS = 0.0005

if sys.platform == "win32":
    from filelock import FileLock

    class _LockFile:
        def __init__(self, path: str) -> None:
            self._lock = FileLock(path, mode=0o600, thread_local=False)
            self.release = self._lock.release

        def acquire(self, deadline: float) -> None:
            self._lock.acquire(max(deadline - time.monotonic(), 0), _POLL_SECONDS)

else:
    import fcntl

    class _LockFile:
        """The file stays open. `filelock` opens and closes it for each transaction, at a tenth of a write's time."""

        def __init__(self, path: str) -> None:
            self._path = path

        @cached_property
        def _descriptor(self) -> int:
            return os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)

        def acquire(self, deadline: float) -> None:
            while True:
                with suppress(BlockingIOError):
                    return fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if time.monotonic() > deadline:
                    raise TimeoutError(f"another process holds {self._path}")
                time.sleep(_POLL_SECONDS)

        def release(self) -> None:
            fcntl.flock(self._descriptor, fcntl.LOCK_UN)


class WritersLock:
    """Threads queue in their process, and the first of each process queues on two files.

    The process that waits holds the turnstile, so a busy process cannot take the lock twice in a row and starve it.
    """

    def __init__(self, database: str) -> None:
        self._threads = threading.Lock()
        self._turnstile = _LockFile(f"{database}.turnstile")
        self._file = _LockFile(f"{database}.lock")

    def acquire(self) -> None:
        deadline = time.monotonic() + limits.LOCK_SECONDS
        if not self._threads.acquire(timeout=limits.LOCK_SECONDS):
            raise OperationalError("the database stayed locked")
        with ExitStack() as on_failure:
            on_failure.callback(self._threads.release)
            try:
                self._turnstile.acquire(deadline)
                try:
                    self._file.acquire(deadline)
                finally:
                    self._turnstile.release()
            except OSError as error:  # A timeout is an OSError too.
                raise OperationalError(f"the database stayed locked: {error}") from error
            on_failure.pop_all()

    def release(self) -> None:
        try:
            self._file.release()
        finally:
            self._threads.release()


_creating = threading.Lock()
_lock_for = cache(WritersLock)


def get_writers_lock(database: str) -> WritersLock:
    """Return the one lock that this process has for a database file."""
    with _creating:
        return _lock_for(database)
