"""The catalogue of images by name. Each image is drawn once and then cached."""

from collections.abc import Callable
from functools import cache, partial
from io import BytesIO

from PIL import Image

from mapeditor.art import pieces, terrain
from mapeditor.art.pen import Pen
from mapeditor.rules import Item, get_item_words

_ITEMS = {
    "sword": pieces.draw_sword,
    "shield": pieces.draw_shield,
    "potion": pieces.draw_potion,
    "key": pieces.draw_key,
    "boots": pieces.draw_boots,
    "gem": pieces.draw_gem,
    "chest": pieces.draw_chest,
}
_NUMBERED_STARTS = len(pieces.START_COLOURS)

# This is also the order of the tileset sheet, by which Tiled files name their tiles: add new images at the end.
_DRAWINGS: dict[str, Callable[[], Pen]] = {
    **{f"wall-{mask}": partial(terrain.draw_wall, mask) for mask in range(16)},
    "floor": terrain.draw_floor,
    "water": terrain.draw_water,
    "ice": terrain.draw_ice,
    "door-closed-horizontal": terrain.draw_closed_door,
    "door-closed-vertical": terrain.draw_closed_door,
    "door-open-horizontal": terrain.draw_open_door,
    "door-open-vertical": terrain.draw_open_door,
    "start": partial(pieces.draw_start, None),
    "flag": pieces.draw_flag,
    **{f"item-{kind}": draw for kind, draw in _ITEMS.items()},
    **{f"start-{number}": partial(pieces.draw_start, number) for number in range(1, _NUMBERED_STARTS + 1)},
}

IMAGE_NAMES = tuple(_DRAWINGS)
ITEM_KINDS = tuple(_ITEMS)


def choose_start_image(index: int) -> str:
    """Name the image of the start point at this index of `startPoints`."""
    return f"start-{index + 1}" if index < _NUMBERED_STARTS else "start"


def choose_item_image(item: Item) -> str:
    """Name the image that an item's id or name asks for. Any other item is shown as a chest."""
    if item.is_flag:
        return "flag"
    return "item-" + next((word for word in get_item_words(item.fields) if word in _ITEMS), "chest")


@cache
def get_image(name: str) -> Image.Image:
    """Return the cached image. Callers share it, so they must not draw on it."""
    drawn = _DRAWINGS[name]().finish()
    return drawn.transpose(Image.Transpose.TRANSPOSE) if name.endswith("-vertical") else drawn


@cache
def render_image_png(name: str) -> bytes:
    return encode_png(get_image(name))


def encode_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()
