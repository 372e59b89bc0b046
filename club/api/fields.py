"""The fields that the routes of games, challenges and tournaments share."""

from typing import Any

from rest_framework import serializers

from club.games import list_table_games
from club.rules.clocks import MOST_MOVE_SECONDS
from core.api.serializers import ChoiceField, ContractField, FlagField, WholeField
from core.plain import limits
from core.plain.phrases import Phrase
from core.plain.values import trim


class MapField(ContractField, serializers.CharField):
    def read(self, name: str, value: object) -> str:
        if not (isinstance(value, str) and trim(value)):
            raise self.refusal(Phrase("“{field}” must be the “_id” of a stored map.", field=name))
        return value


def build_map_field(**options: Any) -> MapField:
    help_text = "In Skirmish, the `_id` of a stored map, which is copied. Default: the sample “Mill Race”."
    return MapField(source="map_key", required=False, help_text=help_text, **options)


def build_private_field() -> FlagField:
    return FlagField(required=False, help_text="Whether each seat needs its token. Default: false.")


def build_seed_field(help_text: str) -> WholeField:
    return WholeField(-limits.BIGGEST_INTEGER - 1, required=False, help_text=help_text)


def build_move_seconds_field(help_text: str, **options: Any) -> WholeField:
    return WholeField(1, MOST_MOVE_SECONDS, source="move_seconds", required=False, help_text=help_text, **options)


def build_game_field() -> ChoiceField:
    return ChoiceField([game.slug for game in list_table_games()])
