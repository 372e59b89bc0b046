"""What the processes that we start have in common."""

import multiprocessing
import os
import sys

# Each step down is enough for requests to come first, and little enough for a bot to answer on a busy machine.
NICENESS = 5


def exit_with_parent() -> None:
    """Wait, in a thread of a process that `multiprocessing` started, and end the process when its parent is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def build_child_environment() -> dict[str, str]:
    """Return an environment in which another Python finds the modules that this one does."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join(path or os.getcwd() for path in sys.path)}  # noqa: PTH109
