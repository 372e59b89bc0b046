import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapeditor.rules import (
    Cell,
    Grid,
    Malformed,
    Tile,
    choose_cell_image,
    compute_wall_mask,
    paint,
    read_changes,
    write_painted,
)
from tests.mapeditor.builders import game_map, redraw

EMPTY = ["." * 10] * 10
GRIDS = st.lists(st.text(".##Do", min_size=10, max_size=10), min_size=10, max_size=10).map(tuple).map(Grid)
CELLS = st.builds(Cell, st.integers(0, 9), st.integers(0, 9))


@pytest.mark.parametrize("mask", range(16))
def test_each_wall_beside_a_wall_adds_its_bit(mask):
    sides = {1: (4, 5), 2: (5, 6), 4: (6, 5), 8: (5, 4)}
    rows = redraw(EMPTY, (5, 5, "#"), (4, 4, "#"), *((*at, "#" if mask & bit else "D") for bit, at in sides.items()))
    assert choose_cell_image(Grid(tuple(rows)), Cell(5, 5)) == f"wall-{mask}"


def test_the_outside_is_not_a_wall():
    grid = Grid(("#" * 10,) * 10)
    assert [compute_wall_mask(grid, Cell(*cell)) for cell in ((0, 0), (0, 9), (9, 9), (9, 0))] == [6, 12, 9, 3]


def test_a_door_follows_its_walls():
    grid = game_map().grid
    assert choose_cell_image(grid, Cell(2, 6)) == "door-closed-vertical"
    assert choose_cell_image(grid, Cell(4, 8)) == "door-open-horizontal"


def test_painting_answers_with_the_painted_cells_and_the_neighbours_that_changed():
    grid = Grid(tuple(redraw(EMPTY, (0, 0, "#"), (1, 1, "D"))))
    changes = [{"row": 0, "col": 1, "type": "ice"}, {"row": "0", "col": 1.0, "type": "WALL"}]
    assert write_painted(*paint(grid, read_changes(changes, grid))) == [
        {"row": 0, "col": 0, "type": "wall", "image": "/maps/tiles/wall-2.png", "wallMask": 2},
        {"row": 0, "col": 1, "type": "wall", "image": "/maps/tiles/wall-8.png", "wallMask": 8},
        {"row": 1, "col": 1, "type": "door", "image": "/maps/tiles/door-closed-vertical.png"},
    ]


@settings(deadline=None, max_examples=50)
@given(GRIDS, st.dictionaries(CELLS, st.sampled_from(Tile), max_size=6))
def test_painting_reports_exactly_what_a_full_redraw_would_change(grid, changes):
    painted, cells = paint(grid, changes)
    differing = {cell for cell, _ in grid.tiles() if choose_cell_image(grid, cell) != choose_cell_image(painted, cell)}
    assert set(cells) == differing | set(changes)
    assert all(painted[cell] is tile for cell, tile in changes.items())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (None, "must be a list"),
        ([[0, 0]], "Change 1"),
        ([{"row": -1, "col": 0, "type": "ice"}], "outside the 10×10 grid"),
        ([{"row": 1, "col": 0, "type": "lava"}], "“lava” at row 1, column 0"),
    ],
)
def test_a_bad_change_is_named(changes, cause):
    with pytest.raises(Malformed, match=cause):
        read_changes(changes, Grid(tuple(EMPTY)))
