from typing import Any

from rest_framework.serializers import ListField

from core.api.serializers import ChoiceField, FlagField, Input, ListQuery, NameField, WholeField
from mastermind.rules import COLOR_COUNTS, GUESS_LIMITS, HISTORY_LIMIT, PEGS, Color, Status


def pegs_field(**options: Any) -> ListField:
    """Which colours, and how many, depends on the game: the rules read this value."""
    return ListField(child=ChoiceField(Color), min_length=PEGS[0], max_length=PEGS[-1], **options)


class MastermindVariant(Input):
    pegs = WholeField(PEGS[0], PEGS[-1], required=False, help_text="Default: 4.")
    colors = WholeField(COLOR_COUNTS[0], COLOR_COUNTS[-1], required=False, help_text="How many. Default: 6.")
    duplicates = FlagField(required=False, help_text="Whether the code may repeat a colour. Default: true.")


class MastermindNewGame(MastermindVariant):
    id = NameField(source="name", required=False, help_text="Default: a random one.")
    maxGuesses = WholeField(
        GUESS_LIMITS[0], GUESS_LIMITS[-1], source="max_guesses", required=False, help_text="Default: 10."
    )
    code = pegs_field(required=False, help_text="Default: a random one.")


class MastermindGuess(Input):
    guess = pegs_field(source="pegs")


class MastermindRow(Input):
    guess = pegs_field()
    blackPins = WholeField(0, PEGS[-1])
    whitePins = WholeField(0, PEGS[-1])


class MastermindPosition(MastermindVariant):
    history = ListField(child=MastermindRow(), max_length=HISTORY_LIMIT, default=[], help_text="The rows so far.")


class GamesQuery(ListQuery):
    status = ChoiceField(Status, required=False)
