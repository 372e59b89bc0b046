"""Serializers and fields that take input as people type it, and report faults under the contracts' codes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.fields import empty
from rest_framework.validators import ProhibitSurrogateCharactersValidator

from core.api.exceptions import convert_api_exception
from core.api.parsers import NOT_AN_OBJECT
from core.i18n import translate
from core.plain import limits
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import NAME_LENGTH, find_name_fault, read_choice, read_flag, read_name, read_whole

_Rows = TypeVar("_Rows", bound=QuerySet[Any, Any] | Sequence[Any] | Iterator[Any])


class InputSerializer(serializers.Serializer[Any]):
    # This is a DRF serializer in which a null counts as an absent field, unless the field has `allow_null`. DRF
    # validates the fields in the order of their declaration, and the first fault is the one that the client is told.
    # A docstring here would become the description of every body in the schema.

    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        """Return the `validated_data`, or raise the first fault as a `Refusal`."""
        serializer = cls(data=data)
        try:
            serializer.is_valid(raise_exception=True)
        except ValidationError as error:
            raise convert_api_exception(error) from None
        return dict(serializer.validated_data)

    def run_validation(self, data: Any = empty) -> Any:
        if self.parent is None and not isinstance(data, Mapping):
            raise ValidationError({"non_field_errors": [translate(NOT_AN_OBJECT)]}, "INVALID_JSON")
        return super().run_validation(data)

    def to_internal_value(self, data: Any) -> Any:
        if type(data) is dict and None in data.values():
            nullable = {name for name, field in self.fields.items() if field.allow_null}
            data = {name: value for name, value in data.items() if value is not None or name in nullable}
        return super().to_internal_value(data)


class ContractField(serializers.Field[Any, Any, Any, Any]):
    """A field whose `read` replaces DRF's coercion and wording. List it before the DRF field that gives its schema."""

    def __init__(self, *, error: str = "INVALID_OPTION", text: str | None = None, **options: Any) -> None:
        """`error` is the code of a fault, and `text` is its description where a specification fixes one."""
        super().__init__(**options)
        self.error = error
        self.text = text
        self.own_label = options.get("label")

    def read(self, name: str, value: object) -> Any:
        """Return the clean value, or raise `self.refusal(...)`. A missing value comes as None."""
        raise NotImplementedError

    def refusal(self, description: Phrase) -> Refusal:
        return Refusal(self.error, self.text or description)

    def get_value(self, dictionary: Mapping[Any, Any]) -> Any:
        # DRF would take an empty parameter for an absent one, and an absent flag for false.
        return dictionary.get(self.field_name, empty)

    def validate_empty_values(self, data: Any) -> tuple[bool, Any]:
        is_missing = (data is empty and not getattr(self.root, "partial", False)) or (
            data is None and not self.allow_null
        )
        return (False, None) if is_missing and self.required else super().validate_empty_values(data)

    def run_validation(self, data: Any = empty) -> Any:
        # This passes over CharField's version, which refuses a blank text in its own words.
        return serializers.Field.run_validation(self, data)

    def to_internal_value(self, data: Any) -> Any:
        try:
            return self.read(_name_field(self), data)
        except Refusal as refusal:
            if refusal.status != ValidationError.status_code:
                raise
            raise ValidationError(translate(refusal.description), refusal.code) from None


def _name_field(field: Any) -> str:
    """Return a field's own label, or else its path from the outermost serializer, such as `members.name`."""
    if label := getattr(field, "own_label", None):
        return str(label)
    outer = _name_field(field.parent) if field.parent else ""
    return ".".join(filter(None, [outer, field.field_name]))


class NameField(ContractField, serializers.CharField):
    def __init__(self, *, slash: bool = False, error: str = "INVALID_NAME", **options: Any) -> None:
        super().__init__(error=error, min_length=1, max_length=NAME_LENGTH, **options)
        self.slash = slash
        # `read` refuses a lone surrogate itself, and DRF's check of each character slows a large array down.
        self.validators = [
            each for each in self.validators if not isinstance(each, ProhibitSurrogateCharactersValidator)
        ]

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
        # DRF builds each field again from its arguments, and `members` may have been an iterator.
        self._args, self._kwargs = (self.members,), options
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


class ListQuerySerializer(InputSerializer):
    limit = WholeField(required=False, help_text="The most items to return.")
    offset = WholeField(required=False, help_text="How many items to skip.")


def slice_list(rows: _Rows, limit: int | None = None, offset: int = 0) -> _Rows:
    """Return the part of a list that a `ListQuerySerializer` asks for."""
    if isinstance(rows, Iterator):
        return islice(islice(rows, offset, None), limit)  # type: ignore[return-value]
    return rows[offset : None if limit is None else offset + limit]  # type: ignore[return-value]
