"""Bringing a backup back, in one transaction."""

import io
import multiprocessing
import tempfile
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any, cast
from zipfile import ZipFile

import django
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from core.db.migrating import migrate
from core.db.transactions import write_transaction
from core.games import get_storing_apps
from core.hosting import environment
from core.hosting.backups.archive import Manifest, count_rows, open_backup
from core.hosting.backups.drafts import open_draft_folder
from core.hosting.backups.progress import show_progress
from core.hosting.backups.saving import save
from core.hosting.backups.tables import MigrationName, list_tables, select_known_migrations
from core.hosting.processes import exit_with_parent
from core.live.changes import EVERYTHING, announce
from core.plain.errors import Conflict, Refusal

_READ_BYTES = 256 * 1024


def restore(path: Path, *, overwrite: bool) -> int:
    """Replace everything with a backup, and count its rows."""
    with open_backup(path) as (archive, manifest):
        _check_sums(archive)
        migrations = select_known_migrations(manifest["migrations"])
        _require_every_table(manifest, migrations)
        current = migrations == sorted(MigrationLoader(None).graph.nodes)
    with open_draft_folder(Path(tempfile.gettempdir())) as scratch:
        source = path if current else _upgrade_in_new_process(path, scratch)
        migrate()
        if not overwrite and _holds_data():
            raise Conflict(
                "NOT_EMPTY", "This server already holds games, maps or accounts. Add --force to replace them."
            )
        count = _load(source, "Restoring")
    with write_transaction():
        announce(EVERYTHING)
    return count


def _check_sums(archive: ZipFile) -> None:
    """Reading a member to its end raises an error if its checksum is wrong."""
    with show_progress("Checking", lambda: sum(entry.file_size for entry in archive.infolist())) as advance:
        for entry in archive.infolist():
            with archive.open(entry) as member:
                while chunk := member.read(_READ_BYTES):
                    advance(len(chunk))


def _require_every_table(manifest: Manifest, migrations: list[MigrationName]) -> None:
    ours = {table.name for table in list_tables(migrations)}
    if lost := [name for name, entry in manifest["tables"].items() if entry["rows"] and name not in ours]:
        raise Refusal(
            "NEWER_DATA",
            f"This backup has rows in {lost[0]}, which no app here can hold. Restore it where that app is installed.",
        )


def _holds_data() -> bool:
    return get_user_model().objects.exists() or any(app.holds_data() for app in get_storing_apps())


def _load(path: Path, label: str) -> int:
    with (
        open_backup(path) as (archive, manifest),
        show_progress(label, lambda: count_rows(manifest)) as advance,
        write_transaction(),
    ):
        everything = list_tables(select_known_migrations(manifest["migrations"]))
        with connection.cursor() as cursor:
            for statement in connection.ops.sql_flush(no_style(), [table.name for table in everything]):
                cursor.execute(statement)
        for table in everything:
            entry = manifest["tables"][table.name]
            with io.BufferedReader(cast(Any, archive.open(f"{table.name}.jsonl")), _READ_BYTES) as member:
                if table.load(entry["columns"], member, advance) != entry["rows"]:
                    raise ValueError(f"{table.name} lacks rows")
            table.count_ids_from(entry["lastId"])
        return count_rows(manifest)


def _upgrade_in_new_process(path: Path, scratch: Path) -> Path:
    """Take an earlier release's backup through the migrations since, in a database of its own."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, initializer=_use_folder, initargs=(scratch,)) as pool:
        try:
            pool.submit(_upgrade, path, scratch / "upgraded.zip").result()
        except BrokenProcessPool:
            raise Refusal("INTERRUPTED", "The upgrade of this backup was killed. Nothing was changed.") from None
        except (KeyboardInterrupt, SystemExit):
            for child in multiprocessing.active_children():
                child.kill()  # The pool would wait for it to finish.
            raise
    return scratch / "upgraded.zip"


def _use_folder(scratch: Path) -> None:
    threading.Thread(target=exit_with_parent, daemon=True).start()
    settings.DATABASES = {"default": environment.database(scratch, url="")}
    django.setup()


def _upgrade(path: Path, target: Path) -> None:
    with open_backup(path) as (_, manifest):
        # In name order, the last migration of each app is its latest.
        latest = dict(select_known_migrations(manifest["migrations"]))
    with connection.cursor() as cursor:
        # This database is thrown away, and a WAL would take as much disk again.
        for setting in ("journal_mode = TRUNCATE", "synchronous = OFF", "secure_delete = OFF"):
            cursor.execute(f"PRAGMA {setting}")
    MigrationExecutor(connection).migrate(list(latest.items()))
    _load(path, "Unpacking")
    with show_progress("Upgrading"):
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    save(target)
