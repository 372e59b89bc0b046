from typing import Any

from rest_framework.fields import empty
from rest_framework.serializers import ListField

from club.api.sharing import SharingSerializer
from core.api.serializers import ChoiceField, FlagField, InputSerializer, ListQuerySerializer, NameField, WholeField
from mastermind.rules import COLOR_COUNTS, GUESS_LIMITS, HISTORY_LIMIT, PEGS, Color, Status


class RulesListField(ListField):
    """Pass a list on unchecked. The rules validate it, since it depends on the game, whose refusals come first."""

    def run_validation(self, data: Any = empty) -> Any:
        if data is empty:
            return None if self.required else self.get_default()
        return data


def build_pegs_field(**options: Any) -> ListField:
    return RulesListField(child=ChoiceField(Color), min_length=PEGS[0], max_length=PEGS[-1], **options)


class MastermindVariantSerializer(InputSerializer):
    pegs = WholeField(PEGS[0], PEGS[-1], required=False, help_text="Default: 4.")
    colors = WholeField(COLOR_COUNTS[0], COLOR_COUNTS[-1], required=False, help_text="How many. Default: 6.")
    duplicates = FlagField(required=False, help_text="Whether the code may repeat a colour. Default: true.")


class MastermindNewGameSerializer(MastermindVariantSerializer, SharingSerializer):
    id = NameField(source="name", required=False, help_text="Default: a random one.")
    title = NameField(slash=True, required=False, help_text="What the pages call it. It need not be unique.")
    maxGuesses = WholeField(
        GUESS_LIMITS[0], GUESS_LIMITS[-1], source="max_guesses", required=False, help_text="Default: 10."
    )
    code = build_pegs_field(required=False, help_text="Default: a random one.")


class MastermindGuessSerializer(InputSerializer):
    guess = build_pegs_field(source="pegs")


class MastermindRowSerializer(InputSerializer):
    guess = build_pegs_field()
    blackPins = WholeField(0, PEGS[-1])
    whitePins = WholeField(0, PEGS[-1])


class MastermindPositionSerializer(MastermindVariantSerializer):
    history = RulesListField(
        child=MastermindRowSerializer(), max_length=HISTORY_LIMIT, default=[], help_text="The rows so far."
    )
    maxGuesses = WholeField(
        GUESS_LIMITS[0],
        GUESS_LIMITS[-1],
        source="max_guesses",
        required=False,
        help_text="The best guess finds the most codes within this many rows, `history` included. Default: none.",
    )


class GamesQuerySerializer(ListQuerySerializer):
    status = ChoiceField(Status, required=False)
