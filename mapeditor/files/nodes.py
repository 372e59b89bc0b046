"""Give typed access to a part of a Tiled document, in which any value may be missing or of the wrong type."""

import math
from collections.abc import MutableMapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_whole, trim
from mapeditor.rules import Malformed

_LARGEST_NUMBER = 1e9
_LONGEST_WORD = 100  # Every object reads its tileset's words and numbers again, so none may be costly.
_ENTRY_FIELDS = {"type", "propertytype", "value", "properties"}


class Node:
    def __init__(self, fields: MutableMapping[str, Any]) -> None:
        self.fields = fields

    def read_text(self, name: str) -> str:
        value = self.fields.get(name)
        if value is not None and not isinstance(value, str):
            raise self.make_error(name)
        return value or ""

    def read_word(self, name: str) -> str:
        return trim(self.read_text(name)[:_LONGEST_WORD]).lower()

    def read_whole(self, name: str, default: int | None = None) -> int:
        value = self.fields.get(name)
        number = default if value is None else read_whole(value)
        if number is None:
            raise self.make_error(name)
        return number

    def read_number(self, name: str) -> float:
        value = self.fields.get(name) or 0
        if isinstance(value, str) and len(value) > _LONGEST_WORD:
            raise self.make_error(name)
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            raise self.make_error(name) from None
        if not math.isfinite(number) or abs(number) > _LARGEST_NUMBER:
            raise self.make_error(name)
        return number

    def read_flag(self, name: str, *, default: bool) -> bool:
        value = self.fields.get(name)
        if isinstance(value, str):
            value = trim(value).lower()
        return default if value is None else value not in (False, "0", "false")

    def read_child(self, name: str) -> "Node":
        value = self.fields.get(name)
        if not isinstance(value, dict):
            raise self.make_error(name)
        return Node(value)

    def read_children(self, name: str) -> list["Node"]:
        values = self.fields.get(name) or []
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise self.make_error(name)
        return [Node(value) for value in values]

    @cached_property
    def class_name(self) -> str:
        """Return the class. Tiled keeps it in `type`, except for version 1.9, which keeps it in `class`."""
        return trim(self.read_text("type")) or trim(self.read_text("class"))

    @cached_property
    def properties(self) -> dict[str, Any]:
        """Return the custom properties by name. Before version 1.2, Tiled's JSON has them as one object."""
        if isinstance(old := self.fields.get("properties"), dict):
            return old
        return {entry.read_text("name"): entry.read_value() for entry in self.read_children("properties")}

    @cached_property
    def lowercase_properties(self) -> dict[str, Any]:
        """Return the properties by their names in lower case, for those that the importer looks up."""
        return {trim(name).lower(): value for name, value in self.properties.items()}

    @cached_property
    def references(self) -> list[str]:
        """Return the names of the properties that link to an object."""
        entries = [] if isinstance(self.fields.get("properties"), dict) else self.read_children("properties")
        return [each.read_text("name") for each in entries if each.fields.get("type") == "object" and each.read_value()]

    def read_value(self) -> Any:
        """Return a property's value, the same from TMX, which gives every value as text, as from TMJ."""
        value, kind = self.fields.get("value"), self.fields.get("type")
        if kind == "class" and not value:  # In TMX, the members of a class are properties of their own.
            return self.properties
        if isinstance(value, str) and kind == "bool":
            return self.read_flag("value", default=False)
        if isinstance(value, str) and kind in ("int", "float", "object"):
            for convert in (int, float):
                with suppress(ValueError):
                    return _read_member(convert(value))
        return _read_member(value) if kind in ("class", "list", "float") else value

    def make_error(self, name: str) -> Malformed:
        value = self.fields.get(name)
        if value is None:
            return Malformed(Phrase("The Tiled file lacks a “{field}” where one is needed.", field=name))
        return Malformed(
            Phrase("In the Tiled file, “{field}” cannot be “{value}”.", field=name, value=quote_value(value))
        )


def _read_member(value: Any) -> Any:
    """Read a value as TMJ has it: a class holds bare values, and a list holds each entry with its type."""
    if isinstance(value, dict):
        return {name: _read_member(member) for name, member in value.items()}
    if isinstance(value, list):
        return [Node(entry).read_value() if _is_typed(entry) else _read_member(entry) for entry in value]
    # Tiled writes a million as 1e+06 in one format and as 1000000 in the other.
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def _is_typed(entry: object) -> bool:
    return isinstance(entry, dict) and {"type", "value"} <= entry.keys() <= _ENTRY_FIELDS
