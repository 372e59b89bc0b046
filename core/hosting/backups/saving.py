"""Writing a backup."""

import json
import os
import tempfile
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils import timezone

from core.db.transactions import read_snapshot
from core.hosting.backups.archive import FORMAT, MANIFEST, Manifest, TableEntry, count_rows, open_backup
from core.hosting.backups.tables import list_applied_migrations, list_tables
from core.hosting.environment import VERSION
from core.plain.errors import Refusal


def save(path: Path) -> int:
    """Write one state of the database, and count its rows. An earlier backup is replaced only by a whole one."""
    if not path.parent.is_dir():
        raise Refusal("NO_FOLDER", f"There is no folder {path.parent}.")
    if path.exists() and (path.is_dir() or path.stat().st_size) and not _is_backup(path):
        raise Refusal("NOT_A_BACKUP", f"{path} exists and is not a backup. Choose another name.")
    # Only its owner can read a file that `mkstemp` has made.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            manifest = _write(file)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return count_rows(manifest)


def _is_backup(path: Path) -> bool:
    try:
        with open_backup(path):
            return True
    except (Refusal, OSError):
        return False


def _write(file: IO[bytes]) -> Manifest:
    with read_snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        migrations = list_applied_migrations()
        if not migrations:
            raise Refusal("NO_DATA", "This database is empty. Check LUDOTHEQUE_DATA_DIR and DATABASE_URL.")
        entries = {}
        for table in list_tables(migrations):
            entry = entries[table.name] = TableEntry(columns=table.columns, rows=0, lastId=table.get_last_id())
            with archive.open(f"{table.name}.jsonl", "w", force_zip64=True) as member:
                for line in table.dump_rows():
                    member.write(line)
                    entry["rows"] += 1
        manifest = Manifest(
            format=FORMAT, release=VERSION, created=timezone.now().isoformat(), migrations=migrations, tables=entries
        )
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return manifest
