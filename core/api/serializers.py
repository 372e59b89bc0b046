"""Serializers that read a body, a query string or a form as `common` rules say, and describe it in the schema.

DRF gathers every field's errors under its own codes. The contracts want the first fault, in a fixed order, under the
field's code; so `Input.read` walks the fields as declared, and each raises its own refusal.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.fields import empty

from core.plain import limits
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import NAME_LENGTH, find_name_fault, read_choice, read_flag, read_name, read_whole

_Rows = TypeVar("_Rows", bound=QuerySet[Any, Any] | Sequence[Any])


class Input(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        """The clean values, under each field's `source`. An optional field that is null or absent is left out."""
        values: dict[Any, Any] = {}
        for name, field in cls._declared_fields.items():
            value = data.get(name)
            if value is not None or field.required:
                values[field.source or name] = field.read(name, value) if isinstance(field, ContractField) else value
            elif field.default is not empty:
                values[field.source or name] = field.default
        return values


class ContractField:
    """A field that cleans its own value. Any other DRF field only documents a value that the rules will read."""

    def __init__(self, *, error: str = "INVALID_OPTION", text: str | None = None, **options: Any) -> None:
        """`error` is the refusal's code, and `text` its description where a specification fixes one."""
        super().__init__(**options)
        self.error = error
        self.text = text

    def read(self, name: str, value: object) -> Any:
        raise NotImplementedError

    def refusal(self, description: Phrase) -> Refusal:
        return Refusal(self.error, self.text or description)


class NameField(ContractField, serializers.CharField):
    def __init__(self, *, slash: bool = False, error: str = "INVALID_NAME", **options: Any) -> None:
        super().__init__(error=error, min_length=1, max_length=NAME_LENGTH, **options)
        self.slash = slash

    def read(self, name: str, value: object) -> str:
        clean = read_name(value, slash=self.slash)
        if clean is None:
            fault = Phrase("it is missing") if value is None else find_name_fault(value, slash=self.slash)
            raise self.refusal(Phrase("“{field}” is not a valid name: {fault}.", field=name, fault=fault))
        return clean


class WholeField(ContractField, serializers.IntegerField):
    def __init__(self, least: int = 0, most: int = limits.BIGGEST_INTEGER, **options: Any) -> None:
        super().__init__(min_value=least, max_value=most, **options)
        self.least, self.most = least, most

    def read(self, name: str, value: object) -> int:
        number = read_whole(value)
        if number is None or not self.least <= number <= self.most:
            phrase = Phrase(
                "“{field}” must be a whole number from {least} to {most}.", field=name, least=self.least, most=self.most
            )
            raise self.refusal(phrase)
        return number


class ChoiceField(ContractField, serializers.ChoiceField):
    def __init__(self, members: Iterable[str], **options: Any) -> None:
        self.members = tuple(members)
        super().__init__(choices=[str(member) for member in self.members], **options)

    def read(self, name: str, value: object) -> str:
        member = read_choice(value, self.members)
        if member is None:
            raise self.refusal(Phrase("“{field}” must be one of: {choices}.", field=name, choices=self.members))
        return member


class FlagField(ContractField, serializers.BooleanField):
    def read(self, name: str, value: object) -> bool:
        flag = read_flag(value)
        if flag is None:
            raise self.refusal(Phrase("“{field}” must be true or false.", field=name))
        return flag


class ListQuery(Input):
    limit = WholeField(required=False, help_text="The most items to return.")
    offset = WholeField(required=False, help_text="How many items to skip.")


def slice_list(rows: _Rows, limit: int | None = None, offset: int = 0) -> _Rows:
    """The part of a list that a `ListQuery` asks for."""
    return rows[offset : None if limit is None else offset + limit]  # type: ignore[return-value]
