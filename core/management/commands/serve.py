import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from core.accounts.users import create_first_superuser
from core.games import ServeOption, get_games
from core.hosting import environment, server
from core.hosting.temporary import is_temporary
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
        parser.add_argument(
            "--temporary", action="store_true", help="start on new data, in a folder that is deleted on exit"
        )
        parser.add_argument(
            "--no-work", action="store_true", help="start no `work` process, because one runs elsewhere"
        )
        for option in _list_game_options():
            parser.add_argument(
                f"--{option.name}",
                type=lambda text: text.strip().lower(),
                choices=option.choices,
                help=f"{option.help} (default: {option.variable}, or {option.choices[0]})",
            )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if options["temporary"] and not is_temporary(settings.LUDOTHEQUE_DATA_DIR):
            raise environment.SetupError("--temporary works only through the ludotheque command or manage.py.")
        os.environ.update({each.variable: options[each.name] for each in _list_game_options() if options[each.name]})
        name = environment.host_name(host.strip())
        address = server.claim_address(name, port)
        os.environ["LUDOTHEQUE_HOSTS"] = f"{os.environ.get('LUDOTHEQUE_HOSTS', '')},{name}"
        # The key is made now, so that an unwritable folder stops the start and not somebody's login.
        str(settings.SECRET_KEY)
        self.prepare_database()
        if account := create_first_superuser():
            self.print_now(f"Created the account {account[0]} with the password {account[1]}")
            if not options["temporary"]:
                change = f"{_get_program()} changepassword {account[0]}"
                self.print_now(f"It is shown only this once. To change it: {change}")
        connection.close()
        server.run(
            address=address,
            port=port,
            workers=workers,
            on_ready=lambda: self.announce(name, port),
            work=not options["no_work"],
        )

    def announce(self, name: str, port: int) -> None:
        database = connection.display_name
        self.print_now(
            f"Data folder: {settings.LUDOTHEQUE_DATA_DIR} (database: {database}; access: {environment.access()})"
        )
        if is_temporary(settings.LUDOTHEQUE_DATA_DIR):
            self.print_now("This folder is temporary: it is deleted, with every game, when the server stops.")
        if name in ("0.0.0.0", "[::]") and len(settings.ALLOWED_HOSTS) == len(environment.LOOPBACK_HOSTS):
            self.print_now("Set LUDOTHEQUE_HOSTS to the names or addresses by which other machines reach this one.")
        self.print_now(f"Ludotheque is at http://{name}:{port}/ (Ctrl+C stops it)")

    def print_now(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _list_game_options() -> list[ServeOption]:
    return [option for game in get_games() for option in game.serve_options]


def _get_program() -> str:
    return f"{sys.executable} {sys.argv[0]}" if sys.argv[0].endswith(".py") else Path(sys.argv[0]).name
