from argparse import ArgumentParser
from typing import Any

from core.accounts import users
from core.management import base


class Command(base.Command):
    help = "Create accounts, all or none, and print each one's name, password and API token, separated by tabs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME")

    def handle(self, *args: Any, names: list[str], **options: Any) -> None:
        for credentials in users.add_users(names):
            self.stdout.write("\t".join(credentials))
