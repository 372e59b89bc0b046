"""The base of every management command: one clear line for a failure, and a database that is ready."""

import io
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from django.core.management import base
from django.db import DatabaseError, IntegrityError, InterfaceError, ProgrammingError

from core.db.migrating import migrate
from core.hosting.environment import SetupError
from core.plain.errors import Refusal
from core.plain.values import read_whole

if TYPE_CHECKING:
    from rich.console import Console


class Command(base.BaseCommand):
    requires_system_checks: Any = []
    needs_database = True

    def run_from_argv(self, argv: list[str]) -> None:
        # A pipe on Windows cannot take every name, and a file's name need not be valid text.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.needs_database:
                self.prepare_database()
            return super().execute(*args, **options)
        except (Refusal, SetupError) as error:
            raise base.CommandError(str(error)) from error
        except (IntegrityError, ProgrammingError):
            raise  # This is a bug of ours, so its traceback is needed.
        except (DatabaseError, InterfaceError) as error:
            raise base.CommandError(f"Cannot use the database: {str(error).splitlines()[0]}") from error
        except OSError as error:
            raise base.CommandError(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from error

    def prepare_database(self) -> None:
        if copy := migrate():
            self.stderr.write(f"The database was upgraded. A copy from before is in {copy}")

    def console(self, *, errors: bool = False) -> "Console":
        """Return a console for tables, or with `errors` for progress bars. It never reads users' text as markup."""
        from rich.console import Console

        stream = self.stderr if errors else self.stdout
        return Console(file=cast(Any, stream)._out, markup=False, emoji=False, highlight=False)


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """Return an argparse type that takes a whole number within these bounds."""

    def read(text: str) -> int:
        number = read_whole(text)
        if number is None or number < least or (most is not None and number > most):
            bounds = f"of at least {least}" if most is None else f"from {least} to {most}"
            raise ArgumentTypeError(f"“{text}” is not a whole number {bounds}")
        return number

    return read
