"""The thread in which a process hears of every announced change, on one connection of its own."""

import logging
import threading
import time
from collections.abc import Callable, Iterator

from django.db import Error, connection

from core.live.changes import CHANNEL, EVERYTHING

logger = logging.getLogger("ludotheque.database")

_SQLITE_POLL_SECONDS = 0.01
_RECONNECT_SECONDS = 1


def watch_changes(on_change: Callable[[set[str]], object]) -> None:
    """Call `on_change` from another thread, with the topics of each commit, for as long as this process lives."""
    threading.Thread(target=_watch, args=(on_change,), name="watcher", daemon=True).start()


def _watch(on_change: Callable[[set[str]], object]) -> None:
    follow = _follow_postgresql if connection.vendor == "postgresql" else _follow_sqlite
    is_reported = False
    while True:
        try:
            connection.ensure_connection()
            with connection.wrap_database_errors:
                for topics in follow():
                    is_reported = False
                    on_change(topics)
        except Error as error:
            if not is_reported:
                logger.warning("Changes cannot be followed for now: %s", str(error).partition("\n")[0])
            is_reported = True
            connection.close()
            time.sleep(_RECONNECT_SECONDS)


def _follow_postgresql() -> Iterator[set[str]]:
    connection.connection.execute(f"LISTEN {CHANNEL}")
    yield {EVERYTHING}  # Anything may have changed while nobody was listening.
    for notification in connection.connection.notifies():
        yield set(notification.payload.split())


def _follow_sqlite() -> Iterator[set[str]]:
    execute = connection.connection.execute
    last = execute(f"SELECT coalesce(max(id), 0) FROM {CHANNEL}").fetchone()[0]
    yield {EVERYTHING}
    while True:
        time.sleep(_SQLITE_POLL_SECONDS)
        # One row comes back whatever their number, since each step of a query waits for the interpreter's lock.
        first, newest, topics = execute(
            f"SELECT min(id), max(id), group_concat(topics, ' ') FROM {CHANNEL} WHERE id > ?", [last]
        ).fetchone()
        if first:
            yield set(topics.split()) if first == last + 1 else {EVERYTHING}
            last = newest
