"""Statements on one row, for the busiest routes. The ORM takes longer to build each than the database to run it."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.models import Field, Model, QuerySet
from django.db.transaction import TransactionManagementError

from core.plain import limits

_Model = TypeVar("_Model", bound=Model)


def find(model: type[_Model], field: str, value: int | str | None, *, lock: bool = False) -> _Model | None:
    """Return the row whose unique `field` has this value. With `lock`, it stays locked until the transaction ends."""
    if lock and not connection.in_atomic_block:
        raise TransactionManagementError("A row can be locked only inside write_transaction().")
    if value is None or (isinstance(value, int) and abs(value) > limits.BIGGEST_INTEGER):
        return None
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(_build_select(model, field, lock), [value])
        row = cursor.fetchone()
    if row is None:
        return None
    names, conversions = _plan_loading(model)
    values = list(row)
    for place, convert, column in conversions:
        values[place] = convert(values[place], column, database)
    return model.from_db(DEFAULT_DB_ALIAS, names, values)


def fetch_values(build: Callable[..., QuerySet[Any, Any]], *arguments: int | str) -> list[tuple[Any, ...]]:
    """Run the `values_list` that `build` makes of these arguments, and return the values as the driver gives them.

    It is compiled once, so `build` must be a module's function that only compares columns with its arguments.
    """
    statement, parameters, marks = _compile(build, *map(type, arguments))
    given = dict(zip(marks, arguments, strict=True))
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, [given.get(each, each) for each in parameters])
        return list(cursor.fetchall())


def insert(row: Model) -> None:
    """Add a row without reading its new id back."""
    _execute(row, *_build_insert(type(row)))


def update(row: Model, *fields: str) -> None:
    """Save these fields of a row that the caller has locked. Like `save(update_fields=...)`, fail if it is gone."""
    if not _execute(row, *_build_update(type(row), fields)):
        raise DatabaseError(f"{row._meta.label} {row.pk} cannot be updated, because it is no longer stored.")


def _execute(row: Model, statement: str, fields: list["Field[Any, Any]"]) -> int:
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(statement, [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields])
        return int(cursor.rowcount)


@cache
def _compile(build: Callable[..., QuerySet[Any, Any]], *kinds: type) -> tuple[str, tuple[Any, ...], list[Any]]:
    marks = [kind(30_000 + place) for place, kind in enumerate(kinds)]
    statement, parameters = build(*marks).query.sql_with_params()
    return statement, parameters, marks


@cache
def _plan_loading(model: type[Model]) -> tuple[list[str], list[tuple[int, Any, Any]]]:
    """Return a model's attributes, and the conversions that the ORM would look up for each query."""
    columns = [each.get_col(model._meta.db_table) for each in model._meta.concrete_fields]
    conversions = [
        (place, convert, column)
        for place, column in enumerate(columns)
        for convert in (*connection.ops.get_db_converters(column), *column.get_db_converters(connection))
    ]
    return [each.attname for each in model._meta.concrete_fields], conversions


@cache
def _build_select(model: type[Model], field: str, lock: bool) -> str:
    columns = {each.name: _quote_column(each) for each in model._meta.concrete_fields}
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    return f"SELECT {', '.join(columns.values())} FROM {_quote_table(model)} WHERE {columns[field]} = %s{locking}"


@cache
def _build_insert(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [each for each in model._meta.concrete_fields if not each.primary_key]
    columns, marks = ", ".join(map(_quote_column, fields)), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {_quote_table(model)} ({columns}) VALUES ({marks})", fields


@cache
def _build_update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    known = {name: each for each in model._meta.concrete_fields for name in (each.name, each.attname)}
    fields, key = [known[name] for name in dict.fromkeys(names)], model._meta.pk
    changes = ", ".join(f"{_quote_column(each)} = %s" for each in fields)
    return f"UPDATE {_quote_table(model)} SET {changes} WHERE {_quote_column(key)} = %s", [*fields, key]


def _quote_table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _quote_column(field: "Field[Any, Any]") -> str:
    return connection.ops.quote_name(str(field.column))
