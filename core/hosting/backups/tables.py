"""The tables as they stand after a set of migrations, and their rows as JSON."""

import base64
import json
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from datetime import date, time
from typing import IO, Any

from django.db import connection
from django.db.migrations.autodetector import MigrationAutodetector
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Model

from core.live.changes import CHANNEL
from core.plain.errors import Refusal
from core.quotas import ledger

MigrationName = tuple[str, str]
# A row may hold megabytes, so rows are inserted by weight and not by number.
_BATCH_BYTES = 1024 * 1024


def select_known_migrations(migrations: Iterable[MigrationName]) -> list[MigrationName]:
    """Return, in order, those that this release has. Refuse one that comes after the last of its app.

    Any other migration without a file is passed over: its app was removed, or a library has squashed it away.
    """
    loader, names = MigrationLoader(None), set(migrations)
    last = {app: _read_number(name) for app, name in sorted(loader.disk_migrations)}
    for app, name in sorted(names - set(loader.disk_migrations)):
        if app in last and _read_number(name) > last[app]:
            raise Refusal(
                "NEWER_DATA",
                f"This data has the migration {app}.{name}, which follows the last one here. If it is from a later "
                f"release, upgrade first. If you deleted that file, run “migrate --prune {app}” where the data is.",
            )
    return sorted(names & set(loader.graph.nodes))


def _read_number(migration: str) -> int:
    return MigrationAutodetector.parse_number(migration) or 0


def list_applied_migrations() -> list[MigrationName]:
    return select_known_migrations(MigrationLoader(connection).applied_migrations)


def list_foreign_tables() -> list[str]:
    """Return the tables that no installed app has made, which a backup leaves out."""
    ours = {table.name for table in list_tables(list_applied_migrations())}
    return sorted(set(connection.introspection.table_names()) - ours - {"django_migrations", CHANNEL, ledger.TABLE})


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

    def count_rows(self) -> int:
        return self.model._base_manager.count()

    def dump_rows(self) -> Generator[bytes, None, None]:
        """Hold one row at a time. Close this before the next query, since it keeps the connection busy."""
        rows = self.model._base_manager.order_by("pk").values_list(*(field.attname for field in self.fields))
        compiler = rows.query.get_compiler(connection=connection)
        statement, parameters = compiler.as_sql()
        with connection.cursor() as cursor, connection.wrap_database_errors:
            # The ORM's iterator takes a fixed number of rows for each round trip: too many large or too few small ones.
            read = cursor.stream if connection.vendor == "postgresql" else cursor.execute
            with closing(read(statement, parameters)) as found:
                for row in compiler.results_iter([found]):
                    yield json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n"

    def load(self, columns: list[str], file: IO[bytes], advance: Callable[[int], None]) -> int:
        """Insert the rows and count them. Saving models would stamp some of them with the present time."""
        if sorted(columns) != sorted(self.columns):
            raise ValueError(f"{self.name} has other columns")
        fields = [self.fields[self.columns.index(column)] for column in columns]
        quote = connection.ops.quote_name
        names, marks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
        statement = f"INSERT INTO {quote(self.name)} ({names}) VALUES ({marks})"
        count = 0
        with connection.cursor() as cursor:
            database = cursor.db
            while rows := [json.loads(line) for line in file.readlines(_BATCH_BYTES)]:
                values = [
                    [
                        field.get_db_prep_save(field.to_python(value), database)
                        for field, value in zip(fields, row, strict=True)
                    ]
                    for row in rows
                ]
                cursor.executemany(statement, values)
                count += len(rows)
                advance(len(rows))
        return count

    def get_last_id(self) -> int:
        """Return the highest id ever given out. A deleted row may have had it, and no new row may have it again."""
        if not isinstance(self.model._meta.pk, AutoField):
            return 0
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [self.name])
            else:
                cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", self._sequence())
            return int(cursor.fetchone()[0] or 0)

    def count_ids_from(self, last_id: int) -> None:
        if last_id <= self.get_last_id():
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
    """Return the text that a field's `to_python` reads back. Django's own encoder would drop the microseconds."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)
