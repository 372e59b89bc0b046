import pytest

from skirmish.rules import CURRENT, Ending
from tests.skirmish.drawing import change, draw, give_flag, play, step


def reach_limit(position):
    return play(position._replace(round=CURRENT.round_limit), *["end"] * len(position.players))


@pytest.mark.parametrize(("plan", "knockouts", "winners"), [("12.", 2, (0,)), ("12.", 1, ()), ("12F", 2, ())])
def test_the_third_knockout_wins_a_classic_game(plan, knockouts, winners):
    position, _ = step(change(change(draw(plan), 0, knockouts=knockouts), 1, health=1), "attack 0 1", 6, 1)
    assert (position.winners, position.ending) == (winners, Ending.KNOCKOUTS if winners else None)


def test_the_flag_wins_for_the_team_on_its_carriers_own_start_only():
    position = play(give_flag(change(draw("13F.24"), 2, cell=(0, 3)), 0, cell=(0, 2)), "walk 0 1")
    assert (position.mover.has_flag, position.flag, position.ending) == (True, None, None)
    position = play(position, "walk 0 0")
    assert (position.winners, position.ending) == ((0, 2), Ending.FLAG)


@pytest.mark.parametrize(
    ("counts", "winners"),
    [
        ([(1, 8), (0, 30), (0, 0)], (0,)),
        ([(1, 8), (1, 9), (0, 0)], (1,)),
        ([(1, 8), (0, 0), (1, 8)], (0, 2)),
        ([(0, 0)] * 3, (0, 1, 2)),
    ],
)
def test_the_limit_counts_knockouts_and_then_damage(counts, winners):
    position = draw("1.2.3")
    for seat, (knockouts, damage) in enumerate(counts):
        position = change(position, seat, knockouts=knockouts, damage=damage)
    position = reach_limit(position)
    assert (position.winners, position.ending, position.round) == (winners, Ending.LIMIT, CURRENT.round_limit)


def test_at_the_limit_the_flag_counts_before_a_teams_knockouts():
    position = change(change(change(draw("1234F."), 0, knockouts=2), 2, knockouts=2), 1, knockouts=3)
    assert reach_limit(position).winners == (0, 2)
    assert reach_limit(give_flag(position, 3, cell=(0, 5))).winners == (1, 3)
