from itertools import product

import pytest

from mapeditor.rules import SIZES, Rule, read_map, verify
from tests.mapeditor.builders import KEEP, game_map, map_body, open_field, redraw


def find_problems(rows=KEEP, **fields):
    return {problem.code: problem for problem in verify(game_map(rows, **fields))}


def write_starts(*cells):
    return [{"row": row, "col": col} for row, col in cells]


@pytest.mark.parametrize("rows", [KEEP, *map(open_field, SIZES)])
def test_a_valid_map_has_no_problem(rows):
    assert find_problems(rows) == {}


def test_every_failed_rule_is_reported_once_in_order():
    rows = ["D.#.######", *["#" * 10] * 9]
    broken = game_map(rows, name=" ", description="\xa0\n", startPoints=write_starts((5, 5)))
    assert [problem.code for problem in verify(broken, name_taken=True)] == [
        "NAME_MISSING",
        "DESCRIPTION_MISSING",
        "DOOR_MISPLACED",
        "NOT_ENOUGH_FLOOR",
        "NAME_TAKEN",
        "START_POINTS",
        "UNREACHABLE_TILES",
        "FLAG_MISSING",
        "NOT_ENOUGH_ITEMS",
        "OBJECT_MISPLACED",
    ]


@pytest.mark.parametrize("door", "Do")
def test_a_door_needs_walls_on_one_axis_and_ground_on_the_other(door):
    for sides in product(".w#D", repeat=4):
        around = zip((4, 5, 6, 5), (5, 6, 5, 4), sides, strict=True)
        reported = find_problems(redraw(open_field(10), (5, 5, door), *around)).get(Rule.DOOR_MISPLACED)
        placed = "".join(sides).replace("w", ".") in ("#.#.", ".#.#")
        assert (reported is None or (5, 5) not in reported.cells) == placed, sides


@pytest.mark.parametrize(("row", "col"), [(0, 6), (9, 6), (5, 0), (5, 9)])
def test_no_door_stands_on_the_edge(row, col):
    walls = [(row, col - 1, "#"), (row, col + 1, "#")] if col == 6 else [(row - 1, col, "#"), (row + 1, col, "#")]
    assert find_problems(redraw(open_field(10), (row, col, "D"), *walls))[Rule.DOOR_MISPLACED].cells == ((row, col),)


@pytest.mark.parametrize(("size", "least"), [(10, 50), (15, 113), (20, 200)])
def test_half_of_the_cells_must_be_ground_which_doors_are_not(size, least):
    def rows(ground):
        marks = (".wi" * size**2)[:ground] + "oD".ljust(size**2 - ground, "#")
        return [marks[start : start + size] for start in range(0, size**2, size)]

    assert Rule.NOT_ENOUGH_FLOOR not in find_problems(rows(least))
    message = str(find_problems(rows(least - 1))[Rule.NOT_ENOUGH_FLOOR].message)
    assert f"{least} of its {size**2} cells, and it has {least - 1}" in message


@pytest.mark.parametrize("size", SIZES)
def test_start_points_are_counted_exactly_and_items_at_least(size):
    rows = open_field(size)
    assert list(find_problems(redraw(rows, (0, 0, ".")))) == [Rule.START_POINTS]
    assert list(find_problems(redraw(rows, (5, 5, "S")))) == [Rule.START_POINTS]
    assert list(find_problems(redraw(rows, (size - 1, 0, "F")))) == [Rule.NOT_ENOUGH_ITEMS]
    assert find_problems(redraw(rows, (5, 5, "*"))) == {}


def test_a_sealed_room_is_shown_whole_and_listed_in_part():
    problem = find_problems(redraw(KEEP, (2, 6, "#"), (4, 8, "#")))[Rule.UNREACHABLE_TILES]
    assert problem.cells == tuple(product(range(4), range(7, 10)))
    assert str(problem.message).startswith("12 cells cannot be reached")
    assert str(problem.message).endswith("(row 2, column 8) and 4 more.")


def test_a_closed_door_lets_through_but_a_corner_does_not():
    assert find_problems(redraw(KEEP, (4, 8, "#"))) == {}
    assert find_problems(redraw(KEEP, (0, 1, "#"), (1, 0, "#")))[Rule.UNREACHABLE_TILES].cells == ((0, 0),)


def test_the_left_and_right_edges_do_not_touch():
    assert Rule.UNREACHABLE_TILES in find_problems(["....#....."] * 10)


def test_a_map_of_walls_has_no_region():
    assert "all walls" in str(find_problems(["#" * 10] * 10)[Rule.UNREACHABLE_TILES].message)


def test_only_capture_the_flag_needs_a_flag():
    rows = redraw(KEEP, (5, 3, "."))
    assert list(find_problems(rows, mode="ctf")) == [Rule.FLAG_MISSING]
    assert find_problems(rows, mode="NORMAL") == {}


@pytest.mark.parametrize("flag", [{"id": "FLAG"}, {"name": "Drapeau"}, {"id": 7, "name": " flag "}])
def test_the_flag_is_known_by_its_id_or_name(flag):
    body = map_body()
    body["grid"]["matrix"][5][3]["item"] = flag
    assert verify(read_map(body)) == []


def test_what_lies_on_a_start_point_is_only_its_marker():
    assert list(find_problems(startPoints=write_starts((5, 3), (9, 0)))) == [Rule.FLAG_MISSING, Rule.NOT_ENOUGH_ITEMS]


@pytest.mark.parametrize("cell", [(0, 6), (2, 6), (4, 8), (-1, 0), (0, 10), (0, 0), (10**300, 0)])
def test_a_start_point_needs_its_own_ground_cell(cell):
    reported = find_problems(startPoints=write_starts((0, 0), cell))
    assert list(reported) == [Rule.OBJECT_MISPLACED]
    assert reported[Rule.OBJECT_MISPLACED].cells == (cell,)


def test_items_and_the_flag_stand_on_ground():
    body = map_body()
    for row, col in ((0, 6), (2, 1), (4, 8), (7, 1)):
        body["grid"]["matrix"][row][col]["item"] = {"id": "flag" if row else "key"}
    assert [(problem.code, problem.cells) for problem in verify(read_map(body))] == [
        (Rule.OBJECT_MISPLACED, ((0, 6), (4, 8)))
    ]
