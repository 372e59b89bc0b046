"""A playtest as its row holds it, and as a thinker's process plays it: a short slice at a time."""

import time
from dataclasses import replace
from typing import Any

from mapeditor.rules import GameMap, Item, pack, unpack
from skirmish.playtests import Tally, play_games
from skirmish.rules import read_item


def dump_drawing(game_map: GameMap) -> dict[str, Any]:
    """Keep only what the games depend on. An item's own fields can take megabytes, which every slice would read."""
    pieces = tuple(
        Item.from_fields(item.cell, {"id": "flag" if item.is_flag else read_item(item).effect.value})
        for item in game_map.pickups
    )
    return pack(replace(game_map, objects=pieces)) | {"mode": game_map.played_as.value}


def play_slice(drawing: dict[str, Any], seed: int, numbers: range, seconds: float) -> Tally:
    """Play the first of these games, and then the next ones until the seconds have passed."""
    end = time.monotonic() + seconds
    game_map = unpack(drawing, name="", description="", mode=drawing["mode"])
    tally = play_games(game_map, seed, numbers[:1])
    while tally.games < len(numbers) and time.monotonic() < end:
        tally += play_games(game_map, seed, numbers[tally.games : tally.games + 1])
    return tally
