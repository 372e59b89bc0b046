from fractions import Fraction
from itertools import product

import pytest

from skirmish.rules import CURRENT, Effect, compute_odds
from tests.skirmish.drawing import change, draw, play, refuse, step

FACES = range(1, 7)


def face_off(attacker=(0, 0), defender=(0, 1), *, on_guard=False):
    return change(change(draw("12. ii. ..."), 0, cell=attacker), 1, cell=defender, on_guard=on_guard)


def count_damage(position, *rolls):
    row, col = position.players[1].cell
    return step(position, f"attack {row} {col}", *rolls)[1].roll.damage


def test_the_rival_loses_the_difference_and_the_attacker_may_walk_on():
    position, _ = step(face_off(), "attack 0 1", 4, 2)
    assert (position.players[1].health, position.mover.damage) == (CURRENT.health - 5, 5)
    assert refuse(position, "attack 0 1") == "ALREADY_ACTED"
    assert play(position, "walk 2 2").players[0].cell == (2, 2)


def test_a_good_defence_hurts_nobody():
    position, _ = step(face_off(), "attack 0 1", 1, 6)
    assert [player.health for player in position.players] == [CURRENT.health] * 2


@pytest.mark.parametrize("effect", Effect)
def test_ice_weakens_attack_and_defence_whatever_is_carried(effect):
    rolls = (4, 4, 2) if effect is Effect.GEM else (4, 2)
    firm, sliding, standing = (
        count_damage(change(change(face_off(*cells), 0, effect), 1, effect), *rolls)
        for cells in [((0, 0), (0, 1)), ((1, 1), (0, 1)), ((0, 0), (1, 0))]
    )
    assert (sliding, standing) == (firm - 2, firm + 2)


def test_a_player_is_on_guard_but_from_its_attack_to_its_next_turn():
    assert count_damage(face_off(on_guard=True), 4, 2) == 3
    position = play(step(draw(".12"), "attack 0 2", 1, 6)[0], "end")
    assert [player.on_guard for player in position.players] == [False, True]
    assert play(position, "end").players[0].on_guard


@pytest.mark.parametrize(
    ("move", "code"), [("attack 0 0", "NO_RIVAL"), ("attack 0 2", "NO_RIVAL"), ("attack 1 0", "NOT_ADJACENT")]
)
def test_only_a_rival_on_a_side_can_be_attacked(move, code):
    assert refuse(draw("31.F 2#.4"), move) == code


@pytest.mark.parametrize("attacker", [(), ("sword",), ("gem",), ("sword", "gem")])
@pytest.mark.parametrize("defender", [(), ("shield",), ("potion",)])
def test_the_odds_are_those_of_playing_every_roll(attacker, defender):
    for cells, health, on_guard in [
        (((0, 0), (0, 1)), 8, True),
        (((1, 1), (0, 1)), 1, True),
        (((0, 0), (1, 0)), 5, False),
    ]:
        position = change(change(face_off(*cells, on_guard=on_guard), 0, *attacker), 1, *defender, health=health)
        move = "attack {} {}".format(*cells[1])
        after = [step(position, move, *rolls)[0].players[0] for rolls in product(FACES, repeat=2 + ("gem" in attacker))]
        totals = [sum(bool(each.damage) for each in after), sum(each.knockouts for each in after)]
        expected = [Fraction(total, len(after)) for total in [*totals, sum(each.damage for each in after)]]
        assert list(compute_odds(position, *position.players)) == expected


def test_the_worst_attack_can_hurt_the_best_defence():
    position = change(face_off((1, 1), (0, 1), on_guard=True), 1, "shield")
    assert compute_odds(position, *position.players).hit > 0
