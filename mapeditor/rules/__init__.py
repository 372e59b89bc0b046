"""The rules of maps, in plain Python.

    game_map = read_map(body)                     # a GameMap, or raises Malformed; Problem.of(refusal) reports that
    problems = verify(game_map, name_taken=False) # [Problem(code, message, cells)], empty when the map is valid
    write_map(game_map)                           # the contract's JSON, less what only a stored map has
    write_problem(problems[0], say)               # {"code", "message", "cells"}
    write_fairness(fairness(game_map))            # {"starts", "balance", "owners", "costs", "chokepoints"} or None

    layout = pack(game_map)                       # for a JSON column
    unpack(layout, name=..., description=..., mode=...)

    grid, _ = read_grid(body["grid"])
    write_painted(*paint(grid, read_changes(body["changes"], grid)))

`image_for(tile, mask)` names a tile's image, and `image_path(name)` is where the server must serve it.
"""

from mapeditor.rules.fairness import Fairness, Standing, fairness
from mapeditor.rules.grid import DOORS, GROUND, MARKS, PLAYERS, SIZES, Cell, Grid, Tile
from mapeditor.rules.maps import DESCRIPTION_LENGTH, GameMap, Item, Mode, item_words
from mapeditor.rules.painting import paint, read_changes
from mapeditor.rules.reading import Malformed, read_grid, read_map, require_size
from mapeditor.rules.storage import pack, unpack
from mapeditor.rules.tile_names import read_tile
from mapeditor.rules.tiling import ABOVE, BELOW, LEFT, RIGHT, image_for, image_name, image_path, wall_mask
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
    "fairness",
    "image_for",
    "image_name",
    "image_path",
    "item_words",
    "pack",
    "paint",
    "read_changes",
    "read_grid",
    "read_map",
    "read_tile",
    "require_size",
    "unpack",
    "verify",
    "wall_mask",
    "write_fairness",
    "write_map",
    "write_painted",
    "write_problem",
]
