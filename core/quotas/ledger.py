"""The counts that all workers and servers share. They are worth nothing a day later, so a crash may lose them."""

import os
import sqlite3
import threading
from functools import cache

from django.db import connection
from filelock import FileLock

# The table has no model, since backups have no use for it. A migration makes PostgreSQL's.
TABLE = "core_allowance"
_CREATE = f"CREATE TABLE IF NOT EXISTS {TABLE} (ends INTEGER, name TEXT, used INTEGER, PRIMARY KEY (ends, name))"
_ADD = (
    f"INSERT INTO {TABLE} (ends, name, used) VALUES (%s, %s, %s) "
    f"ON CONFLICT (ends, name) DO UPDATE SET used = {TABLE}.used + excluded.used"
)
_FORGET = f"DELETE FROM {TABLE} WHERE ends < %s"
_file_lock = threading.Lock()


def add(ends: int, name: str, amount: int) -> int:
    """Add to a count, and return what it was before. Call this outside any transaction."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            return int(cursor.execute(f"{_ADD} RETURNING used", [ends, name, amount]).fetchone()[0]) - amount
    with _file_lock, connection.wrap_database_errors, _open_file(str(connection.settings_dict["NAME"])) as file:
        file.execute(_ADD.replace("%s", "?"), [ends, name, amount])
        found = file.execute(f"SELECT used FROM {TABLE} WHERE ends = ? AND name = ?", [ends, name]).fetchall()
    return int(found[0][0]) - amount


def forget(before: int) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(_FORGET, [before])
        return
    with _file_lock, connection.wrap_database_errors, _open_file(str(connection.settings_dict["NAME"])) as file:
        file.execute(_FORGET.replace("%s", "?"), [before])


@cache
def _open_file(database: str) -> sqlite3.Connection:
    """SQLite's counts have a file of their own, or a read would wait behind the one writer of the games."""
    path = f"{database}.allowances"
    # SQLite would make the file readable by everyone, and it holds addresses.
    os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    file = sqlite3.connect(path, isolation_level="IMMEDIATE", check_same_thread=False)
    with FileLock(f"{path}.lock", mode=0o600):  # Turning WAL on fails at once if another process is doing it too.
        file.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_CREATE}")
    return file
