"""Statements on any number of rows, with a fixed number of parameters, on both databases.

The ORM's `__in`, `bulk_create` and `bulk_update` spend a parameter and some Python on every value. In a small world it
also takes ten times longer to build a statement than to run it, so the statements of every turn are written as SQL.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from django.db import connection
from django.db.models import F, Field, Lookup, Model, QuerySet

from core.db.transactions import write_transaction

_Tuple = TypeVar("_Tuple", bound=NamedTuple)
_Item = TypeVar("_Item")

_ROWS_A_BATCH = 20_000
_ROWS_WORTH_ANALYZE = 2000
_TUNING_SQL = {
    # PostgreSQL checks foreign keys row by row, with plans that a connection keeps. A plan made while a table was
    # small, or from stale statistics, would read the whole table for each row.
    "postgresql": "SET LOCAL enable_seqscan = off; SET LOCAL jit = off; DISCARD PLANS",
    # With its default of 2 MB, SQLite would write the same pages of a large index many times. This is only a ceiling.
    "sqlite": "PRAGMA cache_size = -32768",
}


class InArray(Lookup[Any]):
    """`filter(InArray("id", ids))` is `filter(id__in=ids)` with a single parameter, for numbers or texts."""

    prepare_rhs = False

    def __init__(self, field: str, values: Iterable[int] | Iterable[str]) -> None:
        super().__init__(F(field), tuple(values))

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        column, _ = compiler.compile(self.lhs)
        condition, array = match_any(column, self.rhs, self.lhs.output_field.cast_db_type(connection))
        return condition, [array]


def match_any(column: str, values: Sequence[int] | Sequence[str], kind: str = "bigint") -> tuple[str, str]:
    """Return the SQL condition that the column holds one of the values, and its single parameter."""
    if connection.vendor == "sqlite":
        return f"{column} IN (SELECT value FROM json_each(%s))", json.dumps(values, ensure_ascii=False)
    kind = "text" if values and isinstance(values[0], str) else kind
    return f"{column} = ANY(%s::{kind}[])", _format_array(values)


def match_pairs(columns: tuple[str, str], pairs: Sequence[tuple[int, int]]) -> tuple[str, ...]:
    """Return the SQL condition that two columns hold one of the pairs of ids, and then its parameters."""
    target = f"({', '.join(columns)})"
    if connection.vendor == "sqlite":
        both = "json_extract(value, '$[0]'), json_extract(value, '$[1]')"
        return f"{target} IN (SELECT {both} FROM json_each(%s))", json.dumps(pairs)
    arrays = (_format_array([pair[side] for pair in pairs]) for side in (0, 1))
    return f"{target} IN (SELECT * FROM unnest(%s::bigint[], %s::bigint[]))", *arrays


def split(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    """Yield the items in batches, whose size bounds the memory that working on one of them takes."""
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, _ROWS_A_BATCH)), [])


def fills_batch(count: int) -> bool:
    return count >= _ROWS_A_BATCH


def iterate(sql: str, *parameters: int | str) -> Iterator[tuple[Any, ...]]:
    """Yield the rows of a query in any order, without building them all. Write nothing until the last one."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        while rows := cursor.fetchmany(_ROWS_A_BATCH):
            yield from rows


def select_ids(sql: str, *parameters: int | str) -> list[int]:
    """Return the one column of a query, sorted."""
    return sorted(key for (key,) in iterate(sql, *parameters))


def select(sql: str, *parameters: int | str) -> list[tuple[Any, ...]]:
    """Return the rows of a query, sorted. Its first column must tell them apart."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return sorted(cursor.fetchall())


def execute(sql: str, *parameters: int | str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)


def delete(model: type[Model], field: str, values: Sequence[int]) -> None:
    """Delete the rows whose field holds one of the values, without following any relation."""
    if values:
        condition, array = match_any(_quote_column(model, field), values)
        execute(f"DELETE FROM {model._meta.db_table} WHERE {condition}", array)


def load_tuples(rows: QuerySet[Any], kind: type[_Tuple]) -> list[_Tuple]:
    """Load each row as a named tuple, whose fields name the columns. The result is in the order of the ids."""
    return sorted(map(kind._make, rows.values_list(*kind._fields)), key=attrgetter("id"))


def insert(model: type[Model], fields: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Insert rows that hold a value for each of `fields`, with JSON as text.

    Ids rise in the order of the rows, and the other columns take their `db_default`.
    """
    if not rows:
        return
    target = f"{model._meta.db_table} ({', '.join(_quote_column(model, name) for name in fields)})"
    statement = f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        if len(rows) == 1:
            cursor.execute(statement, rows[0])
        elif connection.vendor == "sqlite":
            cursor.executemany(statement, rows)
        else:
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


def update(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Update the given fields. Each row holds a value for each field, then its primary key."""
    for batch in split(rows):
        _update_batch(model, fields, batch)


def _update_batch(model: type[Model], fields: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    table, names = model._meta.db_table, [*fields, model._meta.pk.name]
    *columns, key = (_quote_column(model, name) for name in names)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            changes = ", ".join(f"{column} = %s" for column in columns)
            cursor.executemany(f"UPDATE {table} SET {changes} WHERE {key} = %s", rows)
            return
        changes = ", ".join(f"{column} = new.{column}" for column in columns)
        arrays = ", ".join(f"%s::{_get_field(model, name).db_type(connection)}[]" for name in names)
        cursor.execute(
            f"UPDATE {table} SET {changes} FROM unnest({arrays}) AS new ({', '.join(columns)}, {key})"
            f" WHERE {table}.{key} = new.{key}",
            [_format_array(values) for values in zip(*rows, strict=True)],
        )


@contextmanager
def transaction() -> Iterator[None]:
    """Open a write transaction that is tuned to touch every row of a world in linear time."""
    with write_transaction():
        with connection.cursor() as cursor:
            cursor.execute(_TUNING_SQL[connection.vendor])
        yield


def refresh_statistics(model: type[Model], rows: int) -> None:
    """Refresh PostgreSQL's statistics if the table has grown by many `rows`, since autovacuum comes too late.

    The statement skips the table rather than wait for another world's turn.
    """
    if rows >= _ROWS_WORTH_ANALYZE and connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {model._meta.db_table}")


def _format_array(values: Sequence[object]) -> str:
    """Write a PostgreSQL array. JSON spells numbers, flags and text without control characters in the same way."""
    return f"{{{json.dumps(values, ensure_ascii=False)[1:-1]}}}"


def _get_field(model: type[Model], name: str) -> "Field[Any, Any]":
    field = model._meta.get_field(name)
    assert isinstance(field, Field)
    return field


@cache
def _quote_column(model: type[Model], name: str) -> str:
    return connection.ops.quote_name(str(_get_field(model, name).column))
