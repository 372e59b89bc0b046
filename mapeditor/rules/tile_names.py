"""Which tile a client means by a `type`: its name, or the path of an image that is named for it."""

import re
from urllib.parse import unquote

from core.plain.values import read_choice, trim
from mapeditor.rules.grid import Tile

_LONGEST_FILE_NAME = 255
_FILE_NAME = re.compile(r"(.+)\.(?:png|jpe?g|webp|gif|svg|bmp|avif)", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_KINDS = ("floor", "water", "ice", "wall", "door")
# Words may be run together, as in "opendoor", but only known ones: "police" is not ice, nor "wallet" a wall.
_PART = re.compile(
    "|".join(_KINDS) + "|open(?:ed)?|closed?|tile|corner|cross|horizontal|vertical|top|bottom|left|right|end|s"
)


def read_tile(value: object) -> Tile | None:
    if not isinstance(value, str):
        return None
    return read_choice(value, Tile) or _read_image_path(trim(value))


def _read_image_path(path: str) -> Tile | None:
    name = path.partition("?")[0].partition("#")[0].replace("\\", "/").rpartition("/")[2]
    if len(name) > _LONGEST_FILE_NAME or not (match := _FILE_NAME.fullmatch(unquote(name))):
        return None
    words: set[str] = set()
    for word in map(str.lower, _WORD.findall(match[1])):
        if "".join(parts := _PART.findall(word)) == word:
            words.update(parts)
    kinds = words.intersection(_KINDS)
    if len(kinds) != 1:
        return None
    tile = Tile(kinds.pop())
    return Tile.OPEN_DOOR if tile is Tile.DOOR and words & {"open", "opened"} else tile
