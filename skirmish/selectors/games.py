"""Finding games, and the maps to play on. `club.selectors.games` says who may read a game."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from club.games import MapCopy
from club.models import EVERYONE, Sharing
from club.models.games import fetch_game
from core.accounts.callers import Caller
from mapeditor.rules import GameMap, pack, unpack
from mapeditor.samples import SAMPLES
from mapeditor.selectors import get_map_without_picture
from skirmish.models import BotQueue, Game
from skirmish.rules import require_playable, strip_items


class ChosenMap(NamedTuple):
    """A sample, or a drawing that is not stored, is just `ChosenMap(game_map)`."""

    game_map: GameMap
    key: str = ""
    sharing: Sharing = EVERYONE

    @property
    def is_drawing(self) -> bool:
        return not self.key and self.game_map not in SAMPLES


def choose_map(key: str, caller: Caller) -> ChosenMap:
    """Return a stored map that the caller may read, whether or not it is visible."""
    stored = get_map_without_picture(key, caller)
    return ChosenMap(stored.game_map, stored.key, stored.sharing)


def copy_map(key: str, caller: Caller) -> MapCopy:
    """Copy a playable map for a challenge or a tournament. They store this form, so keys may only be added."""
    game_map, key, _ = choose_map(key, caller)
    require_playable(game_map)
    labels = {"name": game_map.name, "description": game_map.description, "mode": game_map.mode}
    return {"id": key, "layout": pack(strip_items(game_map)), **labels}


def load_map_copy(copy: MapCopy) -> ChosenMap:
    game_map = unpack(copy["layout"], name=copy["name"], description=copy["description"], mode=copy["mode"])
    return ChosenMap(game_map, copy["id"])


def get_game(game_id: int, *, lock: bool = False) -> Game:
    return fetch_game(Game, game_id, lock=lock)


def list_due_bots(queue: BotQueue) -> QuerySet[Game, tuple[int, datetime]]:
    return Game.objects.filter(bot_queue=queue).order_by("modified").values_list("id", "modified")
