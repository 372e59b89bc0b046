"""The fields that the routes of games, challenges and tournaments share."""

from typing import Any

from club.games import list_table_games
from club.rules.clocks import MOST_MOVE_SECONDS
from core.api.serializers import ChoiceField, WholeField


def build_move_seconds_field(help_text: str, **options: Any) -> WholeField:
    return WholeField(1, MOST_MOVE_SECONDS, source="move_seconds", required=False, help_text=help_text, **options)


def build_game_field() -> ChoiceField:
    return ChoiceField([game.slug for game in list_table_games()])
