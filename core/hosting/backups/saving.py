"""Writing a backup."""

import json
import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils import timezone

from core.db.transactions import read_snapshot
from core.hosting.backups.archive import FORMAT, MANIFEST, Manifest, TableEntry, count_rows, open_backup
from core.hosting.backups.drafts import open_draft_folder
from core.hosting.backups.progress import show_progress
from core.hosting.backups.tables import Table, list_applied_migrations, list_tables
from core.hosting.environment import VERSION
from core.plain.errors import Refusal


def save(path: Path) -> int:
    """Write one state of the database, and count its rows. An earlier backup is replaced only by a whole one."""
    if not path.parent.is_dir():
        raise Refusal("NO_FOLDER", f"There is no folder {path.parent}.")
    if path.exists() and (path.is_dir() or path.stat().st_size) and not _is_backup(path):
        raise Refusal("NOT_A_BACKUP", f"{path} exists and is not a backup. Choose another name.")
    with open_draft_folder(path.parent) as folder:
        draft = folder / "backup.zip"
        draft.touch(0o600)
        with draft.open("wb") as file:
            manifest = _write(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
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
        tables = list_tables(migrations)
        with show_progress("Saving", lambda: sum(table.count_rows() for table in tables)) as advance:
            entries = {table.name: _write_table(archive, table, advance) for table in tables}
        manifest = Manifest(
            format=FORMAT, release=VERSION, created=timezone.now().isoformat(), migrations=migrations, tables=entries
        )
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return manifest


def _write_table(archive: ZipFile, table: Table, advance: Callable[[int], None]) -> TableEntry:
    entry = TableEntry(columns=table.columns, rows=0, lastId=table.get_last_id())
    with archive.open(f"{table.name}.jsonl", "w", force_zip64=True) as member, closing(table.dump_rows()) as lines:
        for line in lines:
            member.write(line)
            entry["rows"] += 1
            advance(1)
    return entry
