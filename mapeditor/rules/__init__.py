"""The rules of maps, in plain Python.

    game_map = read_map(body)                      # Returns a GameMap, or raises Malformed.
    problems = verify(game_map, name_taken=False)  # The list is empty when the map is valid.
    write_map(game_map)                            # Returns the API's JSON, without the fields of a stored map.
    write_problem(problems[0], translate)          # Returns {"code", "message", "cells"}.
    write_fairness(measure_fairness(game_map))     # Returns None when fairness cannot be measured.

    layout = pack(game_map)                        # The layout fits a JSON column.
    unpack(layout, name=..., description=..., mode=...)

    grid, _ = read_grid(body["grid"])
    write_painted(*paint(grid, read_changes(body["changes"], grid)))

`choose_image(tile, mask)` names a tile's image, and `get_image_path(name)` is where the server must serve it.
"""

from core.deprecation import keep_old_names
from mapeditor.rules.grid import DOORS, GROUND, MARKS, PLAYERS, SIZES, Cell, Grid, Tile
from mapeditor.rules.maps import DESCRIPTION_LENGTH, GameMap, Item, Mode, get_item_words
from mapeditor.rules.measuring import Fairness, Standing, measure_fairness
from mapeditor.rules.painting import paint, read_changes
from mapeditor.rules.reading import Malformed, read_grid, read_map, require_size
from mapeditor.rules.storage import pack, unpack
from mapeditor.rules.tile_names import read_tile
from mapeditor.rules.tiling import (
    ABOVE,
    BELOW,
    LEFT,
    RIGHT,
    choose_cell_image,
    choose_image,
    compute_wall_mask,
    get_image_path,
)
from mapeditor.rules.verification import Problem, Rule, verify
from mapeditor.rules.writing import write_fairness, write_map, write_painted, write_problem

__all__ = [
    "ABOVE",
    "BELOW",
    "DESCRIPTION_LENGTH",
    "DOORS",
    "GROUND",
    "LEFT",
    "MARKS",
    "PLAYERS",
    "RIGHT",
    "SIZES",
    "Cell",
    "Fairness",
    "GameMap",
    "Grid",
    "Item",
    "Malformed",
    "Mode",
    "Problem",
    "Rule",
    "Standing",
    "Tile",
    "choose_cell_image",
    "choose_image",
    "compute_wall_mask",
    "get_image_path",
    "get_item_words",
    "measure_fairness",
    "pack",
    "paint",
    "read_changes",
    "read_grid",
    "read_map",
    "read_tile",
    "require_size",
    "unpack",
    "verify",
    "write_fairness",
    "write_map",
    "write_painted",
    "write_problem",
]

keep_old_names(
    __name__,
    fairness="measure_fairness",
    image_for="choose_image",
    image_name="choose_cell_image",
    image_path="get_image_path",
    wall_mask="compute_wall_mask",
    item_words="get_item_words",
)
