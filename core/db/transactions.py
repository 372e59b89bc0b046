"""The two kinds of transaction: one that writes, and one that reads a single state of the database."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from core.db.sqlite.base import DatabaseWrapper as Sqlite


def write_transaction() -> transaction.Atomic:
    """Begin a transaction. On SQLite it waits for the writers' lock; on PostgreSQL the caller locks its rows."""
    return transaction.atomic()


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Let several queries see one state, without waiting for a writer or holding one up. Write nothing inside."""
    connection = connections[DEFAULT_DB_ALIAS]
    with ExitStack() as stack:
        if connection.in_atomic_block:
            pass
        elif isinstance(connection, Sqlite):
            connection.begin_deferred = True
            try:
                stack.enter_context(transaction.atomic())
            finally:
                connection.begin_deferred = False
        else:
            stack.enter_context(transaction.atomic())
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield
