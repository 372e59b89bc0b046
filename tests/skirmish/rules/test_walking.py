import pytest

from skirmish.rules import CURRENT, Effect, find_walks
from skirmish.rules.forms import format_legal_moves
from tests.skirmish.drawing import change, draw, play, refuse, step


@pytest.mark.parametrize("effect", Effect)
def test_a_cell_costs_what_the_fairness_measure_says_whatever_is_carried(effect):
    position = change(draw("1iow.ii.2"), 0, effect)
    assert find_walks(position).costs == {(0, 1): 0, (0, 2): 1, (0, 3): 3, (0, 4): 4, (0, 5): 4, (0, 6): 4}


def test_a_walk_takes_the_cheapest_way_and_is_listed_with_it():
    position = draw("1w.2 iii#")
    after, outcome = step(position, "walk 0 2")
    assert (outcome.path, outcome.cost, after.movement) == (((1, 0), (1, 1), (1, 2), (0, 2)), 1, 3)
    (listed,) = (move for move in format_legal_moves(position) if (move.get("row"), move.get("col")) == (0, 2))
    assert (listed["cost"], len(listed["path"])) == (1, 4)


def test_walls_closed_doors_rivals_and_teammates_block():
    assert find_walks(draw("..... ..#.. .D12. ..3.. ..4.F")).costs == {}


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("walk 0 2", "ALREADY_THERE"),
        ("walk 0 1", "CELL_BLOCKED"),
        ("walk 1 1", "CELL_BLOCKED"),
        ("walk 0 8", "CELL_BLOCKED"),
        ("walk 0 0", "NO_WAY"),
        ("walk 0 7", "NOT_ENOUGH_MOVEMENT"),
        ("walk -1 2", "OFF_THE_MAP"),
        ("walk 0 9", "OFF_THE_MAP"),
    ],
)
def test_a_walk_is_refused_for_its_own_reason(move, code):
    assert refuse(draw(".D1.....2"), move) == code


def test_sliding_to_and_fro_on_ice_comes_to_an_end():
    position = play(draw("1ii2"), *["walk 0 1", "walk 0 2"] * (CURRENT.walks // 2))
    assert (position.turn, position.movement) == (0, CURRENT.movement)
    assert refuse(position, "walk 0 1") == "NO_WALKS_LEFT"
