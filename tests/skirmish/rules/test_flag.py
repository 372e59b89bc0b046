import pytest

from skirmish.rules import CURRENT
from tests.skirmish.drawing import change, draw, give_flag, play, step


def test_the_flag_is_lifted_by_stopping_on_it_which_spends_the_movement():
    position = draw("1Fi..2")
    assert play(position, "walk 0 3").flag == (0, 1)
    position = play(position, "walk 0 1")
    assert (position.flag, position.mover.has_flag, position.movement) == (None, True, 0)
    assert play(position, "walk 0 2").players[0].cell == (0, 2)


def test_the_flag_takes_no_hand():
    carrier = play(change(draw("1F.2"), 0, "sword", "key"), "walk 0 1").players[0]
    assert (carrier.has_flag, len(carrier.items)) == (True, 2)


@pytest.mark.parametrize(("mates_knockouts", "movement", "defence"), [(2, 2, -3), (3, 4, 2)])
def test_the_flag_is_heavy_until_the_team_has_enough_knockouts(mates_knockouts, movement, defence):
    position = give_flag(draw("1.2F34"), 0, cell=(0, 1), knockouts=1)
    position = play(change(change(position, 2, knockouts=mates_knockouts), 1, knockouts=9), "end")
    assert step(position, "attack 0 1", 1, 6)[1].roll.defence_bonus == defence
    assert play(position, "end", "end", "end").movement == movement


def test_the_carrier_of_a_heavy_flag_can_still_cross_water():
    position = play(give_flag(draw("1.w.F2"), 0, cell=(0, 3)), "end", "end")
    assert position.movement == CURRENT.movement - CURRENT.flag_weight
    assert play(position, "walk 0 2").players[0].cell == (0, 2)


@pytest.mark.parametrize(("knockouts", "movement"), [(3, 2), (4, 6)])
def test_boots_help_a_carrier_only_once_the_flag_is_light(knockouts, movement):
    position = give_flag(change(draw("1..F2"), 0, "boots"), 0, cell=(0, 2), knockouts=knockouts)
    assert play(position, "end", "end").movement == movement
