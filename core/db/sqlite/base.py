import os
import sqlite3
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from core.db.sqlite.lock import WritersLock, get_writers_lock
from core.db.sqlite.schema import DatabaseSchemaEditor
from core.db.text import register_sqlite_functions
from core.hosting import environment

_WAL_BYTES = 16 * 1024 * 1024


class DatabaseWrapper(base.DatabaseWrapper):
    """This backend takes the writers' lock as a transaction begins, so the admin's `atomic()` queues like a service."""

    SchemaEditorClass = DatabaseSchemaEditor

    _writers_lock: WritersLock | None = None
    # `read_snapshot` sets this while it begins its transaction.
    begin_deferred = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        path = Path(conn_params["database"])
        if not path.exists():
            environment.make_private_folder(path.parent)
            try:
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
            except OSError as error:
                raise environment.unwritable(path.parent, error) from None
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        register_sqlite_functions(connection)
        # SQLite would keep the WAL at the size of the largest transaction. With this, a later write cuts it back.
        connection.execute(f"PRAGMA journal_size_limit = {_WAL_BYTES}")
        if connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
            lock = get_writers_lock(str(path))
            lock.acquire()
            try:
                connection.execute("PRAGMA journal_mode=WAL")
            finally:
                lock.release()
        return connection

    def _start_transaction_under_autocommit(self) -> None:
        if self.begin_deferred:
            self.cursor().execute("BEGIN DEFERRED")
            return
        lock = get_writers_lock(str(self.settings_dict["NAME"]))
        lock.acquire()
        self._writers_lock = lock
        try:
            self.cursor().execute("BEGIN IMMEDIATE")
        except BaseException:
            self._release()
            raise

    def commit(self) -> None:
        super().commit()  # If this fails, Django rolls back next, which releases the lock.
        self._release()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._release()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release()

    def _release(self) -> None:
        lock, self._writers_lock = self._writers_lock, None
        if lock:
            lock.release()
