from random import Random

import pytest

from mapeditor.rules import Rule, Tile, measure_fairness, verify, write_fairness
from tests.mapeditor.builders import KEEP, game_map, redraw


def corridor(marks, **fields):
    return game_map([marks, *["#" * 10] * 9], **fields)


def cells(*pairs):
    return [{"row": row, "col": col} for row, col in pairs]


def test_a_corridor_worked_out_cell_by_cell():
    # From the left, the cells cost 0 1 1 2 4 5 6 7 8 9; from the right, 9 8 7 7 6 4 3 2 1 0.
    report = write_fairness(measure_fairness(corridor("S*iDwFo..S")))
    assert report["starts"] == [
        {"territory": 5, "nearestItem": 1, "nearestRival": 9, "flag": 5},
        {"territory": 5, "nearestItem": 8, "nearestRival": 9, "flag": 4},
    ]
    assert report["balance"] == pytest.approx((1 + 1 / 8 + 1 + 4 / 5) / 4)
    assert report["owners"][:2] == [[0] * 5 + [1] * 5, [None] * 10]
    assert report["costs"][0] == [0, 1, 1, 2, 4, 4, 3, 2, 1, 0]
    assert report["chokepoints"] == cells(*((0, col) for col in range(1, 9)))


def test_a_tied_cell_has_no_owner_and_missing_measures_are_left_out():
    report = measure_fairness(corridor("S...S....."))
    assert report.owners[0] == (0, 0, None, 1, 1, 1, 1, 1, 1, 1)
    assert report.starts == ((2, None, 4, None), (7, None, 4, None))
    assert report.balance == pytest.approx((2 / 7 + 1) / 2)


def test_measures_that_are_all_zero_are_even():
    report = measure_fairness(corridor("i" * 10, startPoints=cells((0, 0), (0, 5))))
    assert (report.starts, report.balance) == (((0, None, 0, None),) * 2, 1)


def test_a_mirrored_map_scores_one():
    half = ["S.w.F", "..#..", "i.#.*", *[".i..w"] * 7]
    assert measure_fairness(game_map([row + row[::-1] for row in half])).balance == 1


def test_there_is_none_without_two_starts_on_ground_and_one_region():
    assert measure_fairness(game_map(startPoints=cells((0, 0), (0, 6), (2, 6), (-1, 0)))) is None
    assert measure_fairness(game_map(redraw(KEEP, (2, 6, "#"), (4, 8, "#")))) is None


def test_misplaced_starts_keep_their_place_in_the_list():
    report = measure_fairness(corridor("..........", startPoints=cells((5, 5), (0, 0), (0, 9), (0, 9))))
    assert report.starts == ((0, None, None, None), (5, None, 9, None), (0, None, 0, None), (0, None, 0, None))
    assert report.owners[0] == (1,) * 5 + (None,) * 5


def random_maps(count):
    generator = Random(1)
    while count:
        rows = ["".join(generator.choices(".wiD#", [4, 2, 3, 1, 3], k=10)) for _ in range(10)]
        candidate = game_map(redraw(rows, (0, 0, "S"), (6, 7, "S")))
        if measure_fairness(candidate):
            count -= 1
            yield candidate


def test_chokepoints_are_the_cells_whose_walling_splits_the_map():
    for drawn in random_maps(4):
        splitting = [
            cell
            for cell, _ in drawn.grid.tiles()
            if Rule.UNREACHABLE_TILES
            in [p.code for p in verify(game_map(drawn.grid.with_tiles({cell: Tile.WALL}).rows))]
        ]
        assert list(measure_fairness(drawn).chokepoints) == splitting


def test_costs_agree_with_relaxing_every_cell_until_nothing_changes():
    entry = {"ice": 0, "floor": 1, "door": 1, "water": 2}
    for drawn in random_maps(4):
        costs, before = dict.fromkeys(drawn.starts, 0), None
        while costs != before:
            before = dict(costs)
            for cell, tile in drawn.grid.tiles():
                ways = [costs[side] + entry[tile] for side in cell.neighbours() if side in costs and tile in entry]
                if ways and cell not in drawn.starts:
                    costs[cell] = min(ways)
        assert measure_fairness(drawn).costs == tuple(tuple(costs.get((r, c)) for c in range(10)) for r in range(10))
