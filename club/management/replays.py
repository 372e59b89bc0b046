"""The base of each game's command that stores the games that its arena saved."""

from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

from django.core.management import CommandError
from django.urls import reverse

from club.arena.games import Table
from club.arena.saving import read_saved_game
from core.management import base
from core.plain.errors import Refusal

T = TypeVar("T", bound=Table)


class ReplayCommand(base.Command, Generic[T]):
    label: str

    def load_table(self, saved: Mapping[str, Any]) -> T:
        """Play a saved game again, or raise a `Refusal`."""
        raise NotImplementedError

    def store(self, name: str, table: T) -> int:
        """Store a finished open game, and return its id."""
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", metavar="FILE", nargs="+", type=Path, help="a saved game, or a folder of them")
        parser.add_argument("--url", default="http://127.0.0.1:8080", help="where `serve` is (default: %(default)s)")

    def handle(self, *args: Any, paths: list[Path], url: str, **options: Any) -> None:
        # Every file is read first, so that a bad one stores nothing.
        games = [self._read_game(file) for path in paths for file in _list_files(path)]
        for name, table in games:
            address = reverse(f"{self.label}:replay", args=[self.store(name, table)])
            self.stdout.write(f"{url.rstrip('/')}{address}\t{name}")

    def _read_game(self, path: Path) -> tuple[str, T]:
        saved = read_saved_game(path, self.label)
        try:
            return saved["name"], self.load_table(saved)
        except Refusal as refusal:
            raise CommandError(f"{path}: {refusal}") from None


def _list_files(path: Path) -> list[Path]:
    files = sorted(path.rglob("*.json")) if path.is_dir() else [path]
    if not files:
        raise CommandError(f"{path}: this folder holds no saved game.")
    return files
