"""Bringing the database up to date, also when several servers start at once."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

_ADVISORY_LOCK = int.from_bytes(b"ludo")


def migrate() -> Path | None:
    """Apply the pending migrations. A SQLite database that holds data is copied first: return that copy."""
    with startup_lock():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return None
        copy = _copy_sqlite() if connection.vendor == "sqlite" and executor.loader.applied_migrations else None
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        return copy


@contextmanager
def startup_lock() -> Iterator[None]:
    """Keep out any other process that is starting on the same database."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.start", mode=0o600):
            yield
        return
    with connection.cursor() as cursor:
        # This polls, because a waiting lock would run into lock_timeout behind a long migration.
        while not cursor.execute("SELECT pg_try_advisory_lock(%s)", [_ADVISORY_LOCK]).fetchone()[0]:
            time.sleep(0.1)
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])


def _copy_sqlite() -> Path:
    source = Path(connection.settings_dict["NAME"])
    target = source.with_name(f"{source.stem}-before-{timezone.now():%Y%m%d-%H%M%S}{source.suffix}")
    os.close(os.open(target, os.O_CREAT | os.O_WRONLY, 0o600))
    try:
        with connection.wrap_database_errors, closing(sqlite3.connect(target)) as copy:
            connection.connection.backup(copy)
    except BaseException:
        target.unlink()
        raise
    return target
