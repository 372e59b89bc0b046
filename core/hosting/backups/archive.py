"""The backup file: a zip of `manifest.json` and one `<table>.jsonl` a table, with a JSON array a row."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError

from core.plain.errors import Refusal

FORMAT = 1
MANIFEST = "manifest.json"

_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError),  # The zip is damaged.
    *(LookupError, TypeError, ValueError),  # The JSON is damaged.
    *(ValidationError, DataError, IntegrityError),  # The rows are damaged.
)


class TableEntry(TypedDict):
    columns: list[str]
    rows: int
    lastId: int


class Manifest(TypedDict):
    format: int
    release: str
    created: str
    migrations: list[tuple[str, str]]
    tables: dict[str, TableEntry]


def count_rows(manifest: Manifest) -> int:
    return sum(entry["rows"] for entry in manifest["tables"].values())


@contextmanager
def open_backup(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Open a backup. Any damage, found now or while its rows are read, raises the same kind of refusal."""
    with path.open("rb") as file:
        try:
            with ZipFile(file) as archive:
                manifest: Manifest = json.loads(archive.read(MANIFEST))
                if manifest["format"] > FORMAT:
                    raise Refusal("NEWER_DATA", f"{path} is from a later release. Upgrade first.")
                manifest["migrations"] = [(app, name) for app, name in manifest["migrations"]]
                yield archive, manifest
        except (*_DAMAGE, OSError) as error:
            cause = str(error).partition("\n")[0]
            raise Refusal(
                "DAMAGED_BACKUP", f"{path} is damaged or is not a backup ({cause}). Nothing was changed."
            ) from error
