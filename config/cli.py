"""The `ludotheque` command, which is also `manage.py`."""

import os
import sys
from contextlib import nullcontext
from importlib import import_module

from django.core.management import execute_from_command_line

from core.hosting.environment import SetupError
from core.hosting.temporary import use_temporary_installation


def main() -> None:
    module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.argv[1:2] in (["grade"], ["connect"]):
        # These use no database, so an address that was set for some other program must not stop them.
        os.environ.pop("DATABASE_URL", None)
    try:
        with use_temporary_installation() if _asks_for_temporary(sys.argv) else nullcontext():
            import_module(module)
            execute_from_command_line(sys.argv)
    except SetupError as error:
        sys.exit(str(error))


def _asks_for_temporary(argv: list[str]) -> bool:
    """Find `serve --temporary`, in full or shortened as argparse allows."""
    return argv[1:2] == ["serve"] and any(word.startswith("--te") and "--temporary".startswith(word) for word in argv)
