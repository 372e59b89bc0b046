"""A model's JSON field, read and written as a value of the rules."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, overload

_Value = TypeVar("_Value")


class ParsedField(Generic[_Value]):
    """A cached attribute that is parsed again whenever its field is replaced, as by `refresh_from_db()`."""

    def __init__(self, field: str, load: Callable[[Any], _Value], dump: Callable[[_Value], Any]) -> None:
        self.field, self.load, self.dump = field, load, dump
        self.cache_name = f"_parsed_{field}"

    @overload
    def __get__(self, row: None, owner: type) -> Self: ...

    @overload
    def __get__(self, row: object, owner: type) -> _Value: ...

    def __get__(self, row: object, owner: type) -> Self | _Value:
        if row is None:
            return self
        stored = getattr(row, self.field)
        cached: tuple[object, _Value] | None = row.__dict__.get(self.cache_name)
        if cached is None or cached[0] is not stored:
            cached = row.__dict__[self.cache_name] = stored, self.load(stored)
        return cached[1]

    def __set__(self, row: object, value: _Value) -> None:
        stored = self.dump(value)
        setattr(row, self.field, stored)
        row.__dict__[self.cache_name] = stored, value

    def __delete__(self, row: object) -> None:
        row.__dict__.pop(self.cache_name, None)
