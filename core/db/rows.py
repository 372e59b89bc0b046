"""Statements on one row, for the busiest routes. The ORM takes longer to build each than the database to run it."""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model

from core.plain import limits

_Model = TypeVar("_Model", bound=Model)


def find(model: type[_Model], field: str, value: int | str | None, *, lock: bool = False) -> _Model | None:
    """The row whose unique `field` has this value. With `lock`, it is held until the caller's transaction ends."""
    if value is None or (isinstance(value, int) and abs(value) > limits.BIGGEST_INTEGER):
        return None
    found = list(model._base_manager.raw(_select(model, field, lock), [value]).iterator())
    return found[0] if found else None


def insert(row: Model) -> None:
    """Add a row whose id nobody needs: it is not read back."""
    _run(row, *_insert(type(row)))


def update(row: Model, *fields: str) -> None:
    """Save these fields of a row that the caller has locked."""
    _run(row, *_update(type(row), fields))


def _run(row: Model, statement: str, fields: list["Field[Any, Any]"]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(statement, [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields])


@cache
def _select(model: type[Model], field: str, lock: bool) -> str:
    columns = {each.name: _column(each) for each in model._meta.concrete_fields}
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    return f"SELECT {', '.join(columns.values())} FROM {_table(model)} WHERE {columns[field]} = %s{locking}"


@cache
def _insert(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [each for each in model._meta.concrete_fields if not each.primary_key]
    columns, marks = ", ".join(map(_column, fields)), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {_table(model)} ({columns}) VALUES ({marks})", fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    known = {name: each for each in model._meta.concrete_fields for name in (each.name, each.attname)}
    fields, key = [known[name] for name in dict.fromkeys(names)], model._meta.pk
    changes = ", ".join(f"{_column(each)} = %s" for each in fields)
    return f"UPDATE {_table(model)} SET {changes} WHERE {_column(key)} = %s", [*fields, key]


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _column(field: "Field[Any, Any]") -> str:
    return connection.ops.quote_name(str(field.column))
