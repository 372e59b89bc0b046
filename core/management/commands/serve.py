import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from core.accounts.users import create_first_superuser
from core.hosting import environment, server
from core.management import base


class Command(base.Command):
    help = "Migrate the database, then run the production server."
    # The database is not migrated until the port is known to be free, since an older server may be running on it.
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=base.whole_number(1, 65535), default=8080, help="(default: %(default)s)")
        parser.add_argument(
            "--workers",
            type=base.whole_number(1, 64),
            default=min(os.cpu_count() or 1, 4),
            help="server processes (default: one a core, up to 4)",
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        name = environment.host_name(host.strip())
        address = server.claim_address(name, port)
        os.environ["LUDOTHEQUE_HOSTS"] = f"{os.environ.get('LUDOTHEQUE_HOSTS', '')},{name}"
        # The key is made now, so that an unwritable folder stops the start and not somebody's login.
        str(settings.SECRET_KEY)
        self.prepare_database()
        if account := create_first_superuser():
            self.print_now(f"Created the account {account[0]} with the password {account[1]}")
            self.print_now(f"It is shown only this once. To change it: {_get_program()} changepassword {account[0]}")
        connection.close()
        server.run(address=address, port=port, workers=workers, on_ready=lambda: self.announce(name, port))

    def announce(self, name: str, port: int) -> None:
        database = connection.display_name
        self.print_now(
            f"Data folder: {settings.LUDOTHEQUE_DATA_DIR} (database: {database}; access: {environment.access()})"
        )
        if name in ("0.0.0.0", "[::]") and len(settings.ALLOWED_HOSTS) == len(environment.LOOPBACK_HOSTS):
            self.print_now("Set LUDOTHEQUE_HOSTS to the names or addresses by which other machines reach this one.")
        self.print_now(f"Ludotheque is at http://{name}:{port}/ (Ctrl+C stops it)")

    def print_now(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _get_program() -> str:
    return f"{sys.executable} {sys.argv[0]}" if sys.argv[0].endswith(".py") else Path(sys.argv[0]).name
