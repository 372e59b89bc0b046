from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.urls import reverse

from club.arena.saving import read_saved_game
from core.management import base
from core.plain.errors import Refusal
from jaipur.arena import Jaipur, Table, load_table
from jaipur.services.replays import import_game


class Command(base.Command):
    help = "Store games that jaipur_arena saved as finished open games, and print the address of each one's replay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", metavar="FILE", nargs="+", type=Path, help="a saved game, or a folder of them")
        parser.add_argument("--url", default="http://127.0.0.1:8080", help="where `serve` is (default: %(default)s)")

    def handle(self, *args: Any, paths: list[Path], url: str, **options: Any) -> None:
        # Every file is read first, so that a bad one stores nothing.
        games = [_read_game(file) for path in paths for file in _list_files(path)]
        for name, table in games:
            game = import_game(name=name, deal=table.deal, moves=table.moves)
            self.stdout.write(f"{url.rstrip('/')}{reverse('jaipur:replay', args=[game.pk])}\t{name}")


def _list_files(path: Path) -> list[Path]:
    files = sorted(path.rglob("*.json")) if path.is_dir() else [path]
    if not files:
        raise CommandError(f"{path}: this folder holds no saved game.")
    return files


def _read_game(path: Path) -> tuple[str, Table]:
    saved = read_saved_game(path, Jaipur.label)
    try:
        return saved["name"], load_table(saved)
    except Refusal as refusal:
        raise CommandError(f"{path}: {refusal}") from None
