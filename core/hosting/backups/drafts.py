"""Folders for work in progress, which go away with their command or, if that is killed, with the next one."""

import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = ".ludotheque-draft-"
_LOCK = "lock"


@contextmanager
def open_draft_folder(parent: Path) -> Iterator[Path]:
    """Give a new folder that only its owner can read. Its lock tells other commands that it is in use."""
    _clear_abandoned(parent)
    with (
        _exit_on_termination(),
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent) as folder,
        FileLock(Path(folder, _LOCK), mode=0o600),
    ):
        yield Path(folder)


def _clear_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):  # It is in use, or someone else's.
            # A folder that holds no draft may be one whose command is about to lock it.
            if not folder.is_symlink() and any(path.name != _LOCK for path in folder.iterdir()):
                with FileLock(folder / _LOCK, timeout=0, mode=0o600):
                    pass
                shutil.rmtree(folder)


@contextmanager
def _exit_on_termination() -> Iterator[None]:
    """By default these signals end Python at once, without its `finally` blocks."""
    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ():
            if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, lambda number, frame: sys.exit(128 + number))
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield
