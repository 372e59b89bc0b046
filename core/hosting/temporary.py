"""The installation of `serve --temporary`, which must be chosen before the settings are read."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.hosting.environment import SetupError

_folders: set[Path] = set()


@contextmanager
def use_temporary_installation() -> Iterator[None]:
    """Point this process and its workers at a new data folder, and delete the folder on the way out."""
    for number in (signal.SIGINT, signal.SIGTERM):
        # The server sets its own handlers once it runs. These cover the time that it takes to migrate.
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    try:
        folder = tempfile.TemporaryDirectory(prefix="ludotheque-", ignore_cleanup_errors=True)
    except OSError as error:
        raise SetupError(f"Cannot make a temporary folder ({error.strerror}). Set TMPDIR.") from None
    try:
        os.environ["LUDOTHEQUE_DATA_DIR"] = folder.name
        os.environ.pop("DATABASE_URL", None)
        _folders.add(Path(folder.name).absolute())
        yield
    finally:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)  # A second Ctrl+C must not leave half of the folder.
        folder.cleanup()


def is_temporary(data_dir: Path) -> bool:
    return data_dir in _folders
