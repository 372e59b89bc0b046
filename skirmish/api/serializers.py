from rest_framework import serializers

from club.api.fields import MapField, build_move_seconds_field, build_private_field, build_seed_field
from core.api.serializers import ChoiceField, ContractField, InputSerializer, NameField, WholeField
from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_choice
from mapeditor.rules import SIZES
from skirmish.bots import Level
from skirmish.rules import Action

PERSON = "person"
_HOLDERS = (PERSON, *(level.value for level in Level))


class SeatsField(ContractField, serializers.ListField):
    child = ChoiceField(_HOLDERS)

    def read(self, name: str, value: object) -> list[str]:
        """Return each seat's bot, or "" for a person. Only the map can say how many seats are too many."""
        if not isinstance(value, list):
            phrase = Phrase(
                "“{field}” must be a list, with one of these for each seat: {choices}.", field=name, choices=_HOLDERS
            )
            raise self.refusal(phrase)
        bots = []
        for each in value:
            if (holder := read_choice(each, _HOLDERS)) is None:
                phrase = Phrase("“{value}” cannot take a seat: {choices}.", value=quote_value(each), choices=_HOLDERS)
                raise self.refusal(phrase)
            bots.append("" if holder == PERSON else holder)
        return bots


class SkirmishNewGameSerializer(InputSerializer):
    map = MapField(help_text="The `_id` of a stored map. The game keeps its own copy.")
    seats = SeatsField(source="bots", help_text="From two up to one for each start point; an even number for CTF.")
    name = NameField(required=False, help_text="Default: the map's name.")
    private = build_private_field()
    seed = build_seed_field("Fixes the starts, the order of play and the dice. Refused with `private`.")
    moveSeconds = build_move_seconds_field("The time for each move: whoever passes it leaves. Default: no clock.")


class SkirmishMoveSerializer(InputSerializer):
    # The rules read the body of a move, after they have checked the turn. This serializer only documents it.
    action = ChoiceField(Action)
    row = WholeField(0, SIZES[-1] - 1, required=False, help_text="The cell to walk to, the door's or the rival's.")
    col = WholeField(0, SIZES[-1] - 1, required=False)
