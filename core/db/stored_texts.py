"""Large texts that many rows repeat, such as a map's picture. Each is stored once, under the hash of its content."""

import hashlib
from math import inf
from typing import Any, TypeVar

from django.apps import apps
from django.db import connection, models
from django.db.models.expressions import Col, RawSQL

from core.db.transactions import write_transaction

_TABLE = "core_storedtext"
# A text may hold 5 MB, and SQLite's other writers wait while it is deleted.
_DELETED_AT_ONCE = 4

_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)


class _TextOfColumn(Col):
    def as_sql(self, compiler: Any, connection: Any) -> Any:
        column, parameters = super().as_sql(compiler, connection)
        return f"COALESCE((SELECT text FROM {_TABLE} WHERE digest = {column}), {column})", parameters


class StoredTextField(models.TextField[_Set, _Get]):
    """A text field to every query and instance, whose column holds only the text's hash. Give it an index.

    Write it in a transaction. Defer it in a query that locks, since on PostgreSQL a query that has waited for its row
    does not see a text that was stored meanwhile.
    """

    def deconstruct(self) -> Any:
        """Migrations and backups see the column as it is, and so a backup too holds each text once."""
        name, _, arguments, options = super().deconstruct()
        return name, "django.db.models.TextField", arguments, options

    def clone(self) -> Any:
        return models.TextField(**self.deconstruct()[3])

    def get_col(self, alias: str, output_field: Any = None) -> Col:
        return _TextOfColumn(alias, self, output_field)

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        """Every kind of write passes here, whereas `update` would skip `pre_save`."""
        return _store(value) if value and isinstance(value, str) else super().get_db_prep_save(value, connection)


def has_text(rows: models.QuerySet[Any], column: str, text: str) -> bool:
    """Tell whether any of these rows has this text, without reading theirs."""
    return rows.filter(RawSQL(f"{column} = %s", [_hash(text)], models.BooleanField())).exists()


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _store(text: str) -> str:
    """Return the hash of a text that is now stored, and that cannot be deleted before this transaction ends."""
    digest = _hash(text)
    lock = " FOR KEY SHARE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        while not cursor.execute(f"SELECT 1 FROM {_TABLE} WHERE digest = %s{lock}", [digest]).fetchall():
            cursor.execute(
                f"INSERT INTO {_TABLE} (digest, text) VALUES (%s, %s) ON CONFLICT DO NOTHING", [digest, text]
            )
    return digest


def delete_unused_texts(*, most: float = inf) -> None:
    """A request gives as `most` how many it may have freed, so that it never takes on a backlog that `work` has."""
    while most > 0 and delete_some_unused_texts():
        most -= _DELETED_AT_ONCE


def delete_some_unused_texts() -> bool:
    """Delete a few texts that no row uses, in one short transaction. Return whether more may be left."""
    unused = " AND ".join(
        f"NOT EXISTS (SELECT 1 FROM {model._meta.db_table} WHERE {field.column} = {_TABLE}.digest)"
        for model in apps.get_models()
        for field in model._meta.local_fields
        if isinstance(field, StoredTextField)
    )
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT digest FROM {_TABLE} WHERE {unused} LIMIT {_DELETED_AT_ONCE}")
        digests = [digest for (digest,) in cursor.fetchall()]
        if not digests:
            return False
        with write_transaction():
            # A save that is using a text holds its lock. Only a statement that begins after ours sees that save's row.
            texts = apps.get_model("core.StoredText").objects.filter(digest__in=digests)
            locked = list(texts.select_for_update(skip_locked=True).values_list("digest", flat=True))
            for digest in locked:
                cursor.execute(f"DELETE FROM {_TABLE} WHERE digest = %s AND {unused}", [digest])
    return bool(locked) and len(digests) == _DELETED_AT_ONCE
