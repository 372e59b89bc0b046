"""Announcing what a transaction changes. Other processes hear of it if, and when, that transaction commits."""

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

# This is PostgreSQL's channel and SQLite's table. The table has no model, since backups have no use for it.
CHANNEL = "core_change"
# Announcing this topic wakes every reader, and a reader of this topic wakes at every announcement.
EVERYTHING = "*"
# SQLite's table keeps at least this many announcements. A process that falls further behind wakes all its readers.
_KEPT = 1000
# A notification of PostgreSQL holds 8,000 bytes.
_TOPICS_A_MESSAGE = 80


def get_topic(model: type[Model], key: object = None) -> str:
    """Return the topic of one row or, without a key, that of a model's lists."""
    return model._meta.label_lower if key is None else f"{model._meta.label_lower}:{key}"


def announce(*topics: str) -> None:
    """Wake the readers of these topics, which hold no spaces. Call this in the transaction that makes the change."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        for start in range(0, len(topics), _TOPICS_A_MESSAGE):
            message = " ".join(topics[start : start + _TOPICS_A_MESSAGE])
            if connection.vendor == "postgresql":
                cursor.execute(f"SELECT pg_notify('{CHANNEL}', %s)", [message])
                continue
            cursor.execute(f"INSERT INTO {CHANNEL} (topics) VALUES (%s)", [message])
            if (number := cursor.lastrowid) % _KEPT == 0:
                cursor.execute(f"DELETE FROM {CHANNEL} WHERE id <= %s", [number - _KEPT])
