"""Every image by name, drawn once."""

from collections.abc import Callable
from functools import cache, partial
from io import BytesIO

from PIL import Image

from mapeditor.art import pieces, terrain
from mapeditor.art.pen import Pen
from mapeditor.rules import Item, get_item_words

_ITEMS = {
    "sword": pieces.sword,
    "shield": pieces.shield,
    "potion": pieces.potion,
    "key": pieces.key,
    "boots": pieces.boots,
    "gem": pieces.gem,
    "chest": pieces.chest,
}
_NUMBERED_STARTS = len(pieces.START_COLOURS)

# This is also the order of the tileset sheet, by which Tiled files name their tiles: add new images at the end.
_DRAWINGS: dict[str, Callable[[], Pen]] = {
    **{f"wall-{mask}": partial(terrain.wall, mask) for mask in range(16)},
    "floor": terrain.floor,
    "water": terrain.water,
    "ice": terrain.ice,
    "door-closed-horizontal": terrain.closed_door,
    "door-closed-vertical": terrain.closed_door,
    "door-open-horizontal": terrain.open_door,
    "door-open-vertical": terrain.open_door,
    "start": partial(pieces.start, None),
    "flag": pieces.flag,
    **{f"item-{kind}": draw for kind, draw in _ITEMS.items()},
    **{f"start-{number}": partial(pieces.start, number) for number in range(1, _NUMBERED_STARTS + 1)},
}

IMAGE_NAMES = tuple(_DRAWINGS)
ITEM_KINDS = tuple(_ITEMS)


def choose_start_image(index: int) -> str:
    """The image of the start point at this index of `startPoints`."""
    return f"start-{index + 1}" if index < _NUMBERED_STARTS else "start"


def choose_item_image(item: Item) -> str:
    """The image that an item's id or name asks for; a chest for any other item."""
    if item.is_flag:
        return "flag"
    return "item-" + next((word for word in get_item_words(item.fields) if word in _ITEMS), "chest")


@cache
def image(name: str) -> Image.Image:
    """Shared between callers, which must not draw on it."""
    drawn = _DRAWINGS[name]().finish()
    return drawn.transpose(Image.Transpose.TRANSPOSE) if name.endswith("-vertical") else drawn


@cache
def render_image_png(name: str) -> bytes:
    return encode(image(name))


def encode(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()
