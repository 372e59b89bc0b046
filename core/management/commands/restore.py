from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.hosting import backups
from core.management import base


class Command(base.Command):
    help = "Bring back everything in a backup, into SQLite or PostgreSQL. All or nothing."
    needs_database = False  # The database is not migrated until the file is known to be sound.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", "--overwrite", action="store_true", help="replace the data that is there")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        self.stdout.write(f"Restored {backups.restore(file.expanduser(), overwrite=force):,} rows from {file}")
