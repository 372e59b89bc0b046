"""Sentences that the rules build without Django, and that an entry point translates later with `core.i18n.translate`.

`make translations` collects the templates given to `Phrase` and `Plural`, so they must be string literals.
"""

from copy import copy
from typing import Protocol, Self


class Catalog(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


class _English:
    def gettext(self, message: str, /) -> str:
        return message

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return singular if count == 1 else plural


class Phrase:
    """A `str.format` template with its values. A value may be a phrase, or a list that is joined by commas."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def fill(self, **values: object) -> Self:
        """Return a copy with more values, for a sentence that is written before they are known."""
        filled = copy(self)
        filled.values = self.values | values
        return filled

    def render(self, catalog: Catalog) -> str:
        values = {name: _render_value(value, catalog) for name, value in self.values.items()}
        return self._translated(catalog).format(**values)

    def _translated(self, catalog: Catalog) -> str:
        return catalog.gettext(self.template)

    def __str__(self) -> str:
        return self.render(_English())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class Plural(Phrase):
    """A phrase whose wording depends on `count`, which its templates may show as `{count}`."""

    def __init__(self, singular: str, plural: str, count: int, /, **values: object) -> None:
        super().__init__(singular, count=count, **values)
        self.plural = plural
        self.count = count

    def _translated(self, catalog: Catalog) -> str:
        return catalog.ngettext(self.template, self.plural, self.count)


def _render_value(value: object, catalog: Catalog) -> object:
    if isinstance(value, Phrase):
        return value.render(catalog)
    if isinstance(value, list | tuple):
        return ", ".join(str(_render_value(item, catalog)) for item in value)
    return value
