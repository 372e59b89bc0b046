"""The editor's labels for its tiles, items, tools and rules."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from mapeditor.rules import LEFT, RIGHT, Rule, Tile, choose_image

TILES = {
    Tile.FLOOR: _("Floor"),
    Tile.WALL: _("Wall"),
    Tile.WATER: _("Water"),
    Tile.ICE: _("Ice"),
    Tile.DOOR: _("Door"),
    Tile.OPEN_DOOR: _("Open door"),
}
SWATCHES = [(tile, label, choose_image(tile, LEFT | RIGHT)) for tile, label in TILES.items()]

ITEMS = {
    "sword": _("Sword"),
    "shield": _("Shield"),
    "potion": _("Potion"),
    "key": pgettext_lazy("item", "Key"),
    "boots": _("Boots"),
    "gem": _("Gem"),
    "chest": _("Chest"),
}

# Each tool has a value, a label and a keyboard shortcut.
TOOLS = [
    ("brush", _("Brush"), "B"),
    ("rectangle", _("Rectangle"), "R"),
    ("fill", _("Fill"), "F"),
    ("eraser", _("Eraser"), "E"),
    ("hand", _("Scroll the map"), "H"),
]

MIRRORS = {
    "none": _("No mirror"),
    "left-right": _("Mirror left to right"),
    "top-bottom": _("Mirror top to bottom"),
    "half-turn": _("Mirror by a half turn"),
    "both": _("Mirror both ways"),
}

RULES = {
    "MALFORMED": _("The map can be read"),
    Rule.NAME_MISSING: _("It has a name"),
    Rule.NAME_TAKEN: _("No other map has that name"),
    Rule.DESCRIPTION_MISSING: _("It has a description"),
    Rule.START_POINTS: _("One start point a player"),
    Rule.NOT_ENOUGH_ITEMS: _("Enough items"),
    Rule.FLAG_MISSING: _("A flag, if the mode needs one"),
    Rule.OBJECT_MISPLACED: _("Every piece stands on ground"),
    Rule.DOOR_MISPLACED: _("Doors stand between walls"),
    Rule.UNREACHABLE_TILES: _("Every cell can be reached"),
    Rule.NOT_ENOUGH_FLOOR: _("At least half is ground"),
}
