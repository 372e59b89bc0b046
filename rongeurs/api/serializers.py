from typing import Any

from rest_framework import serializers

from club.api.sharing import SharingSerializer
from core.api.exceptions import convert_api_exception
from core.api.serializers import ChoiceField, ContractField, InputSerializer, ListQuerySerializer, NameField, WholeField
from core.i18n import translate
from core.plain import limits
from core.plain.errors import Refusal
from core.plain.jsontext import invalid_json
from core.plain.phrases import Phrase
from core.plain.values import read_whole, trim
from rongeurs.rules.actions import ActionCode
from rongeurs.rules.characters import MAX_SALARY, CharacterType
from rongeurs.rules.events import Kind
from rongeurs.rules.movies import MovieType
from rongeurs.rules.requests import Addition
from rongeurs.rules.timers import LONGEST_INTERVAL
from rongeurs.rules.worlds import SLUG, SLUG_LENGTH, Ruleset
from rongeurs.selectors.reports import EVENTS_A_PAGE


class SlugField(ContractField, serializers.RegexField):
    def __init__(self, **options: Any) -> None:
        super().__init__(regex=f"^{SLUG.pattern}$", **options)

    def read(self, name: str, value: object) -> str:
        if isinstance(value, str) and SLUG.fullmatch(slug := trim(value)):
            return slug
        raise self.refusal(
            Phrase("“{field}” must be 1 to {limit} ASCII letters, digits, “-” or “_”.", field=name, limit=SLUG_LENGTH)
        )


class SalaryField(WholeField):
    def __init__(self) -> None:
        super().__init__(1, MAX_SALARY, error="INVALID_SALARY", text="Salary must be > 0.")

    def read(self, name: str, value: object) -> int:
        if (read_whole(value) or 0) > self.most:
            raise Refusal(self.error, Phrase("Salary must be at most {limit}.", limit=self.most))
        return super().read(name, value)


class TargetField(NameField):
    def validate_empty_values(self, data: Any) -> tuple[bool, Any]:
        return super().validate_empty_values(None if isinstance(data, str) and not trim(data) else data)


class RongeursNewWorldSerializer(SharingSerializer):
    slug = SlugField()
    ruleset = ChoiceField(Ruleset, required=False, help_text="Default: classic.")
    seed = WholeField(
        -limits.BIGGEST_INTEGER - 1, required=False, help_text="Decides between equal offers. Default: a random one."
    )


class RongeursWorldChangeSerializer(SharingSerializer):
    everySeconds = WholeField(
        1, LONGEST_INTERVAL, required=False, allow_null=True, help_text="The time between turns, or null to stop."
    )


class RongeursNewCharacterSerializer(InputSerializer):
    type = ChoiceField(CharacterType, error="INVALID_TYPE", text="Invalid type.")
    salary = SalaryField()
    name = NameField()


class RongeursContactRequestSerializer(InputSerializer):
    username = NameField(source="sender", help_text="Who asks.")


class RongeursNewMovieSerializer(InputSerializer):
    type = ChoiceField(MovieType, error="INVALID_MOVIE_TYPE", text="The movie type is invalid.")
    title = NameField(slash=True, error="INVALID_TITLE", text="Invalid title.")


class RongeursActionSerializer(InputSerializer):
    actionCode = ChoiceField(ActionCode, source="code", error="INVALID_ACTION_CODE", text="The action code is invalid.")
    locals()["from"] = NameField(source="sender", text="Invalid name.")  # `from` is a Python keyword.
    to = TargetField(source="target", required=False, allow_null=True, text="Invalid name.")


class CharactersQuerySerializer(ListQuerySerializer):
    type = ChoiceField(CharacterType, required=False)


class EventsQuerySerializer(ListQuerySerializer):
    limit = WholeField(required=False, help_text=f"The most events to return. Default: {EVENTS_A_PAGE}.")
    kind = ChoiceField(Kind, required=False)


# Building a serializer's fields takes longer than validating a character, and `run_validation` keeps no state.
_NEW_CHARACTER = RongeursNewCharacterSerializer()


def read_additions(body: object) -> list[Addition]:
    """Validate a body that holds one character, or an array of them."""
    if isinstance(body, dict):
        return [_read_addition(body)]
    if not isinstance(body, list):
        raise invalid_json(Phrase("The body must be a JSON object, or an array of them."))
    # With `many=True`, DRF would go on past the first fault, through what may be a hundred thousand items.
    return [_read_item(place, item) for place, item in enumerate(body, 1)]


def _read_item(place: int, item: object) -> Addition:
    try:
        return _read_addition(item)
    except Refusal as refusal:
        # Clients read this prefix, so it is the same in every language.
        raise Refusal(refusal.code, f"Item {place}: {translate(refusal.description)}") from None


def _read_addition(item: object) -> Addition:
    if not isinstance(item, dict):
        raise invalid_json(Phrase("A character must be a JSON object."))
    try:
        return Addition(**_NEW_CHARACTER.run_validation(item))
    except serializers.ValidationError as error:
        raise convert_api_exception(error) from None
