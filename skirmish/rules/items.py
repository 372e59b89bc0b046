"""What can be picked up, and which effect an item of a map has."""

import json
import unicodedata
from dataclasses import replace
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from core.plain.values import NAME_LENGTH, quote_value, read_choice, trim
from mapeditor import rules as maps


class Effect(StrEnum):
    """Each item of the editor's palette has its own. Unknown items are spread over these, so the list is fixed."""

    SWORD = "sword"
    SHIELD = "shield"
    POTION = "potion"
    KEY = "key"
    BOOTS = "boots"
    GEM = "gem"
    CHEST = "chest"


class Item(NamedTuple):
    effect: Effect
    name: str = ""
    """An item that the palette does not have keeps the name that its map gave it."""


def read_item(item: maps.Item) -> Item:
    """Give an item the effect that its id or its name asks for, or else one that is drawn from the first of them."""
    fields = item.fields
    words = [unicodedata.normalize("NFC", word) for word in maps.get_item_words(fields) if word]
    if effect := next(filter(None, (read_choice(word, Effect) for word in words)), None):
        return Item(effect)
    word = words[0] if words else json.dumps(fields.get("id"), sort_keys=True)
    digest = sha256(word.encode(errors="replace")).digest()
    names = (trim(each) for each in (fields.get("name"), fields.get("id")) if isinstance(each, str))
    name = quote_value(next(filter(None, names), ""), NAME_LENGTH)
    return Item(tuple(Effect)[int.from_bytes(digest) % len(Effect)], name)


def strip_items(game_map: maps.GameMap) -> maps.GameMap:
    """Keep only what decides each item's effect. The rest may be a picture, too large to copy for every game."""
    objects = (
        maps.Item.from_fields(item.cell, {key: value for key, value in item.fields.items() if key in ("id", "name")})
        for item in game_map.objects
    )
    return replace(game_map, objects=tuple(objects))
