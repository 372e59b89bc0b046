"""Finding games, and the maps to play on. `club.selectors.games` says who may read a game."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from club.models import EVERYONE, Sharing
from club.models.games import fetch_game
from core.accounts.callers import Caller
from mapeditor.rules import GameMap
from mapeditor.selectors import get_map_without_picture
from skirmish.models import BotQueue, Game


class ChosenMap(NamedTuple):
    """A drawing that is not stored is just `ChosenMap(game_map)`."""

    game_map: GameMap
    key: str = ""
    sharing: Sharing = EVERYONE


def choose_map(key: str, caller: Caller) -> ChosenMap:
    """Return a stored map that the caller may read, whether or not it is visible."""
    stored = get_map_without_picture(key, caller)
    return ChosenMap(stored.game_map, stored.key, stored.sharing)


def get_game(game_id: int, *, lock: bool = False) -> Game:
    return fetch_game(Game, game_id, lock=lock)


def list_due_bots(queue: BotQueue) -> QuerySet[Game, tuple[int, datetime]]:
    return Game.objects.filter(bot_queue=queue).order_by("modified").values_list("id", "modified")
