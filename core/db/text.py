"""`core.plain.folding` in SQL, to search and sort any text column alike on both databases."""

import sqlite3
import sys
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

from django.db.models import CharField, Func, Lookup, TextField, Value
from django.db.models.lookups import Contains

from core.plain.folding import NUMBER_WIDTH, SPELLINGS, fold_text, make_sort_key


class Folded(Func):
    """A text without its case and accents."""

    function = "fold_text"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        sql, parameters = compiler.compile(self.source_expressions[0])
        sql = f"regexp_replace(lower(normalize({sql}, NFKD)), %s, '', 'g')"
        parameters = [*parameters, _build_accents_pattern()]
        # Python's casefold makes the last two changes, and PostgreSQL's lower does not.
        for written, plain in (SPELLINGS | {"ß": "ss", "ς": "σ"}).items():
            sql, parameters = f"replace({sql}, %s, %s)", [*parameters, written, plain]
        return sql, parameters


class SortKey(Folded):
    """Order by this to sort names as people do. It is computed for every row, so a huge list stores its key."""

    function = "make_sort_key"

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        sql, parameters = super().as_postgresql(compiler, connection)
        padded = rf"regexp_replace({sql}, '[0-9]+', '{'0' * NUMBER_WIDTH}\&', 'g')"
        return rf"""regexp_replace({padded}, '0*([0-9]{{{NUMBER_WIDTH},}})', '\1', 'g') COLLATE "C" """, parameters


class FoldedContains(Lookup):  # type: ignore[type-arg]  # A process may import this before its settings.
    """`name__folded_contains="eclair"` finds “Éclair”."""

    lookup_name = "folded_contains"

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return compiler.compile(Contains(Folded(self.lhs), Folded(Value(self.rhs))))


def register_lookups() -> None:
    CharField.register_lookup(FoldedContains)
    TextField.register_lookup(FoldedContains)


def register_sqlite_functions(connection: sqlite3.Connection) -> None:
    def keep_null(function: Callable[[str], str]) -> Callable[[Any], str | None]:
        return lambda text: None if text is None else function(str(text))

    for function in (fold_text, make_sort_key):
        connection.create_function(function.__name__, 1, keep_null(function), deterministic=True)


@cache
def _build_accents_pattern() -> str:
    return f"[{''.join(filter(unicodedata.combining, map(chr, range(sys.maxunicode))))}]"
