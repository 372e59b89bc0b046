from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.hosting import backups
from core.management import base


class Command(base.Command):
    help = "Write every game, map and account to one file. The server may keep running."
    needs_database = False  # A backup that is made before an upgrade must not perform it.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.stdout.write(f"Saved {backups.save(file.expanduser()):,} rows to {file}")
        if left_out := backups.list_foreign_tables():
            self.stderr.write(f"These tables belong to no installed app, and were left out: {', '.join(left_out)}")
