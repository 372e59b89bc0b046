import pytest

from skirmish.rules import compute_odds
from tests.skirmish.drawing import change, draw, give_flag, play, refuse


def test_a_door_is_opened_between_two_walks_and_closed_on_another_turn():
    position = play(draw("1.D..2"), "walk 0 1", "open 0 2", "walk 0 3")
    assert refuse(position, "close 0 2") == "ALREADY_ACTED"
    assert play(position, "end", "end", "close 0 2").closed == {(0, 2)}


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("open 0 3", "NOT_ADJACENT"),
        ("open 0 0", "NOT_ADJACENT"),
        ("open 1 0", "NO_DOOR"),
        ("open 1 2", "DOOR_ALREADY_OPEN"),
        ("close 0 1", "DOOR_ALREADY_CLOSED"),
        ("close 2 1", "DOORWAY_TAKEN"),
        ("close 9 1", "OFF_THE_MAP"),
    ],
)
def test_a_door_is_refused_for_its_own_reason(move, code):
    assert refuse(change(draw("DD.D .1o. .o.2"), 1, cell=(2, 1)), move) == code


def test_nobody_is_shut_in_by_a_rival_who_keeps_closing_the_door():
    position = play(draw("2o1"), "close 0 1", "open 0 1", "walk 0 1", "end")
    assert refuse(position, "close 0 1") == "DOORWAY_TAKEN"


def test_a_heavy_flag_leaves_enough_movement_to_open_a_door_and_to_wade():
    position = play(give_flag(draw("2w.DwF1"), 0, cell=(0, 2)), "end", "end")
    assert play(position, "walk 0 1").players[0].cell == (0, 1)
    assert play(position, "open 0 3", "walk 0 3").players[0].cell == (0, 3)


def test_the_weakest_attack_wears_down_the_strongest_rival_in_a_doorway():
    position = change(change(draw("1io2"), 0, cell=(0, 1)), 1, "shield", "chest", cell=(0, 2), health=5)
    assert compute_odds(position, *position.players).hit > 0
    assert play(position, "end").mover.health == 5
