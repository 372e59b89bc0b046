"""The `ludotheque` command, which is also `manage.py`."""

import os
import sys
from importlib import import_module

from django.core.management import execute_from_command_line

from core.hosting.environment import SetupError


def main() -> None:
    module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.argv[1:2] == ["grade"]:
        # Grading uses no database, so an address that was set for some other program must not stop it.
        os.environ.pop("DATABASE_URL", None)
    try:
        import_module(module)
        execute_from_command_line(sys.argv)
    except SetupError as error:
        sys.exit(str(error))
