from random import Random

import pytest

from skirmish.rules import END, RESIGN, Ending, IllegalMove, apply, leave, list_legal_moves
from tests.skirmish.drawing import change, draw, give_flag, play


def find_code(position, seat, move=END):
    with pytest.raises(IllegalMove) as refusal:
        apply(position, seat, move, Random(0))
    return refusal.value.code


def test_turns_follow_the_order_and_a_round_is_one_turn_each():
    position, seen = draw("1.2.3", order=(2, 0, 1), turn=2), []
    for _ in range(4):
        seen.append((position.round, position.turn))
        position = play(position, "end")
    assert seen == [(1, 2), (1, 0), (1, 1), (2, 2)]


def test_a_turn_ends_by_itself_only_when_nothing_more_can_be_done():
    assert play(draw("1......2"), "walk 0 4").turn == 1
    assert play(draw("1....2"), "walk 0 4").turn == 0
    assert play(draw("1....i.2"), "walk 0 4").turn == 0


def test_only_the_mover_moves_but_anyone_may_resign():
    position = draw("1.2.3")
    assert find_code(position, 1) == "NOT_YOUR_TURN"
    position, _ = apply(position, 1, RESIGN, Random(0))
    assert find_code(position, 1, RESIGN) == "PLAYER_LEFT"
    assert play(position, "walk 0 2", "end").turn == 2
    position = play(position, "resign")
    assert (position.winners, position.ending, list_legal_moves(position)) == ((2,), Ending.RESIGNED, [])
    assert find_code(position, 2) == "GAME_OVER"


def test_a_player_who_runs_out_of_time_drops_everything_and_its_team_plays_on():
    position, _ = leave(give_flag(change(draw("1.F.234"), 0, "gem"), 0, cell=(0, 1)), 0, Ending.TIME, Random(0))
    assert (position.turn, position.ending, position.flag, list(position.items)) == (1, None, (0, 1), [(0, 2)])
    position, _ = leave(position, 2, Ending.TIME, Random(0))
    assert (position.winners, position.ending) == ((1, 3), Ending.TIME)
