"""The tables as they stand after a set of migrations, and their rows as JSON."""

import base64
import json
from collections.abc import Iterable, Iterator
from datetime import date, time
from itertools import islice
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Model

from core.plain.errors import Refusal

MigrationName = tuple[str, str]
_BATCH = 2000


def known(migrations: Iterable[MigrationName]) -> list[MigrationName]:
    """The migrations in order, if this release has them all."""
    loader, names = MigrationLoader(None), set(migrations)
    if unknown := names - set(loader.disk_migrations):
        raise Refusal("NEWER_DATA", f"This data is from a later release ({'.'.join(min(unknown))}). Upgrade first.")
    return sorted(names & set(loader.graph.nodes))


def applied_migrations() -> list[MigrationName]:
    return known(MigrationLoader(connection).applied_migrations)


def list_tables(migrations: list[MigrationName]) -> list["Table"]:
    state = MigrationLoader(None).graph.make_state(nodes=migrations)
    models = state.apps.get_models(include_auto_created=True)
    return [Table(model) for model in models if not model._meta.proxy]


class Table:
    def __init__(self, model: type[Model]) -> None:
        self.model = model
        self.name = model._meta.db_table
        self.fields = list(model._meta.concrete_fields)
        self.columns = [str(field.column) for field in self.fields]

    def lines(self) -> Iterator[bytes]:
        rows = self.model._base_manager.order_by("pk").values_list(*(field.attname for field in self.fields))
        for row in rows.iterator(_BATCH):
            yield json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n"

    def load(self, columns: list[str], lines: Iterator[bytes]) -> int:
        """Plain inserts, since saving a model would stamp some rows with the present time."""
        if sorted(columns) != sorted(self.columns):
            raise ValueError(f"{self.name} has other columns")
        fields = [self.fields[self.columns.index(column)] for column in columns]
        quote = connection.ops.quote_name
        names, marks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
        statement = f"INSERT INTO {quote(self.name)} ({names}) VALUES ({marks})"
        count = 0
        with connection.cursor() as cursor:
            database = cursor.db
            while rows := [json.loads(line) for line in islice(lines, _BATCH)]:
                values = [
                    [
                        field.get_db_prep_save(field.to_python(value), database)
                        for field, value in zip(fields, row, strict=True)
                    ]
                    for row in rows
                ]
                cursor.executemany(statement, values)
                count += len(rows)
        return count

    def last_id(self) -> int:
        """The highest id ever given out, which a deleted row may have had. It must not be given out again."""
        if not isinstance(self.model._meta.pk, AutoField):
            return 0
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [self.name])
            else:
                cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", self._sequence())
            return int(cursor.fetchone()[0] or 0)

    def count_ids_from(self, last_id: int) -> None:
        if last_id <= self.last_id():
            return
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [self.name])
                cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [self.name, last_id])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*self._sequence(), last_id])

    def _sequence(self) -> list[Any]:
        return [self.name, self.model._meta.pk.column]


def _as_text(value: object) -> str:
    """The text that a field's `to_python` reads back. Django's own encoder would drop the microseconds."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)
