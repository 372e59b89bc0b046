import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from core.accounts import users
from core.management import base
from core.plain.values import quote_value, trim


class Command(base.Command):
    help = "Create accounts, all or none, and print each one's name, password and API token, separated by tabs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME")

    def handle(self, *args: Any, names: list[str], **options: Any) -> None:
        for name in map(trim, names):
            # Unlike Path.is_file(), this takes a name of any length.
            if name == "-" or os.path.isfile(name):  # noqa: PTH113
                source = "standard input" if name == "-" else "a file"
                raise CommandError(
                    f"No account was created, because “{quote_value(name)}” stands for {source}, not for a person. "
                    "Give the names themselves; for a file with one on each line: xargs ludotheque add_users < FILE"
                )
        for credentials in users.add_users(names):
            self.stdout.write("\t".join(credentials))
