"""Collect what a Tiled file holds and a map cannot, so that an import names all that it leaves out."""

from collections.abc import Collection
from itertools import islice

from core.plain.phrases import Phrase
from core.plain.values import quote_value
from mapeditor.rules import Cell, Problem

CODE = "NOT_KEPT"
MAX_WARNINGS = 50

_MAX_NAMES = 10


class Losses:
    def __init__(self) -> None:
        self._problems: dict[str, Problem] = {}

    def add(self, message: Phrase) -> None:
        self._problems.setdefault(str(message), Problem(CODE, message))

    def add_at(self, cell: Cell, loss: Phrase) -> None:
        message = Phrase("At row {row}, column {col}: {loss}", loss=loss, **cell._asdict())
        self._problems.setdefault(str(message), Problem(CODE, message, (cell,)))

    def add_properties(self, owner: Phrase, names: Collection[str]) -> None:
        if names:
            self.add(Phrase("These properties of {owner} are left out: {names}.", owner=owner, names=_quote(names)))

    def list_warnings(self) -> tuple[Problem, ...]:
        problems = tuple(self._problems.values())
        if len(problems) <= MAX_WARNINGS:
            return problems
        rest = Phrase("{total} more warnings are not listed.", total=len(problems) - MAX_WARNINGS + 1)
        return (*problems[: MAX_WARNINGS - 1], Problem(CODE, rest))


def _quote(names: Collection[str]) -> list[str]:
    return [quote_value(name) for name in islice(names, _MAX_NAMES)] + ["…"] * (len(names) > _MAX_NAMES)
