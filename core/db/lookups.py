"""Finding one row on the busiest routes. The ORM takes longer to build this query than the database to run it."""

from functools import cache
from typing import TypeVar

from django.db import connection
from django.db.models import Model

from core import limits

_Model = TypeVar("_Model", bound=Model)


def find(model: type[_Model], field: str, value: int | str | None, *, lock: bool = False) -> _Model | None:
    """The row whose unique `field` has this value. With `lock`, it is held until the caller's transaction ends."""
    if value is None or (isinstance(value, int) and abs(value) > limits.BIGGEST_INTEGER):
        return None
    found = list(model._base_manager.raw(_statement(model, field, lock), [value]).iterator())
    return found[0] if found else None


@cache
def _statement(model: type[Model], field: str, lock: bool) -> str:
    quote = connection.ops.quote_name
    columns = {each.name: quote(str(each.column)) for each in model._meta.concrete_fields}
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    return (
        f"SELECT {', '.join(columns.values())} FROM {quote(model._meta.db_table)} WHERE {columns[field]} = %s{locking}"
    )
