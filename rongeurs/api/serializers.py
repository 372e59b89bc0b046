from typing import Any

from rest_framework import serializers

from core.api.serializers import ChoiceField, ContractField, Input, ListQuery, NameField, WholeField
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
    def read(self, name: str, value: object) -> Any:
        return None if isinstance(value, str) and not trim(value) else super().read(name, value)


class RongeursNewWorld(Input):
    slug = SlugField()
    ruleset = ChoiceField(Ruleset, required=False, help_text="Default: classic.")
    seed = WholeField(
        -limits.BIGGEST_INTEGER - 1, required=False, help_text="Decides between equal offers. Default: a random one."
    )


class RongeursNewCharacter(Input):
    type = ChoiceField(CharacterType, error="INVALID_TYPE", text="Invalid type.")
    salary = SalaryField()
    name = NameField()


class RongeursContactRequest(Input):
    username = NameField(source="sender", help_text="Who asks.")


class RongeursNewMovie(Input):
    type = ChoiceField(MovieType, error="INVALID_MOVIE_TYPE", text="The movie type is invalid.")
    title = NameField(slash=True, error="INVALID_TITLE", text="Invalid title.")


class RongeursAction(Input):
    actionCode = ChoiceField(ActionCode, source="code", error="INVALID_ACTION_CODE", text="The action code is invalid.")
    locals()["from"] = NameField(source="sender", text="Invalid name.")  # a keyword, so it cannot be assigned to
    to = TargetField(source="target", required=False, allow_null=True, text="Invalid name.")


class CharactersQuery(ListQuery):
    type = ChoiceField(CharacterType, required=False)


class EventsQuery(ListQuery):
    limit = WholeField(required=False, help_text=f"The most events to return. Default: {EVENTS_A_PAGE}.")
    kind = ChoiceField(Kind, required=False)


def read_additions(body: object) -> list[Addition]:
    """One character, or an array of them."""
    if isinstance(body, dict):
        return [Addition(**RongeursNewCharacter.read(body))]
    if not isinstance(body, list):
        raise invalid_json(Phrase("The body must be a JSON object, or an array of them."))
    return [_read_item(place, item) for place, item in enumerate(body, 1)]


def _read_item(place: int, item: object) -> Addition:
    try:
        if not isinstance(item, dict):
            raise invalid_json(Phrase("A character must be a JSON object."))
        return Addition(**RongeursNewCharacter.read(item))
    except Refusal as refusal:
        # Clients read this prefix, so it is the same in every language.
        raise Refusal(refusal.code, f"Item {place}: {translate(refusal.description)}") from None
