from collections import Counter
from random import Random

import pytest

from mapeditor.rules import Mode
from mapeditor.samples import SAMPLES
from skirmish.bots import Level, choose_move, plan_moves
from skirmish.bots.easy import choose_direct_move
from skirmish.rules import Action, apply, draw_position, list_legal_moves, list_seat_counts
from tests.skirmish.drawing import change, draw, generate_map, give_flag, list_effects, play, read


def choose_hard_move(position, generator):
    return choose_move(Level.HARD, position, generator)


both = pytest.mark.parametrize("choose", [choose_direct_move, choose_hard_move])


def take_turn(choose, position, seed=0):
    """Return the position after the mover's turn, and the moves of that turn."""
    seat, generator, moves = position.turn, Random(seed), []
    while position.turn == seat and not position.ending:
        moves.append(choose(position, generator))
        position, _ = apply(position, seat, moves[-1], generator)
    return position, moves


def play_game(position, bots, generator):
    while not position.ending:
        bot = bots[position.turn]
        move = choose_move(bot, position, generator) if bot else generator.choice(list_legal_moves(position))
        position, _ = apply(position, position.turn, move, generator)
    return position


@both
def test_a_bot_opens_the_door_in_its_way_and_goes_through(choose):
    position, moves = take_turn(choose, draw("1.D........2"))
    assert (read("open 0 2") in moves, position.players[0].cell) == (True, (0, 4))


@both
def test_a_bot_fetches_an_item_on_its_way_to_a_distant_rival(choose):
    assert list_effects(take_turn(choose, draw("1..........2 s"))[0].players[0]) == ["sword"]


@both
def test_a_bot_attacks_from_firm_ground(choose):
    assert take_turn(choose, draw("1i2 ..."))[1][:2] == [read("walk 1 2"), read("attack 0 2")]


@both
def test_a_bot_lifts_the_flag_and_brings_it_home(choose):
    position, _ = take_turn(choose, draw("1.F.............2"))
    assert take_turn(choose, play(position, "end"))[0].winners == (0,)


@both
def test_a_bot_attacks_the_carrier_rather_than_a_nearer_rival(choose):
    assert (
        read("attack 1 3")
        in take_turn(choose, give_flag(draw("21...F..3.4 ........... ..........."), 3, cell=(1, 3)))[1]
    )


@both
def test_a_bot_steps_off_the_start_to_which_its_teammate_carries_the_flag(choose):
    position = change(give_flag(draw("1..3F.......24 ...."), 2, cell=(0, 2)), 0, cell=(0, 3))
    assert take_turn(choose, position)[0].players[0].cell != (0, 3)


@both
def test_no_direction_is_favoured(choose):
    position = draw("..... ..... s.1.s ..... ..... ..#.. ..2..")
    firsts = Counter(choose(position, Random(seed)).cell for seed in range(60))
    assert firsts[2, 0] > 5
    assert firsts[2, 4] > 5
    assert abs(firsts[2, 0] - firsts[2, 4]) < 20


def test_hard_closes_a_door_on_whoever_chases_its_flag():
    position, _ = take_turn(choose_hard_move, give_flag(draw("1.......o..2F", movement=2), 0, cell=(0, 8)))
    assert (position.closed, position.players[0].cell) == ({(0, 8)}, (0, 6))


def test_hard_finishes_off_the_weaker_of_two_rivals():
    assert choose_hard_move(change(draw("213"), 2, health=2), Random(0)) == read("attack 0 2")


def test_hard_trades_a_poor_item_for_a_better_one():
    position, _ = take_turn(choose_hard_move, change(draw("1.s.........2"), 0, "key", "shield"))
    assert list_effects(position.players[0]) == ["shield", "sword"]


@pytest.mark.parametrize(
    ("plan", "acted"), [("1...k.........2", False), ("1...k.........2", True), ("1.kkk.....2", False)]
)
def test_hard_does_not_end_its_walk_on_an_item_that_is_worse_than_its_own(plan, acted):
    position, _ = take_turn(choose_hard_move, change(draw(plan, acted=acted), 0, "sword", "shield"))
    assert list_effects(position.players[0]) == ["sword", "shield"]
    assert position.players[0].cell != (0, 0)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("size", "mode"), [(10, Mode.CLASSIC), (15, Mode.CTF), (20, Mode.CLASSIC)])
def test_a_plan_is_legal_and_stops_at_an_attack_or_the_end_of_the_turn(level, size, mode):
    generator = Random(size)
    game_map = generate_map(generator, size, mode)
    position = draw_position(game_map, list_seat_counts(game_map)[-1], generator)
    while not position.ending and position.round < 12:
        seat, seed = position.turn, generator.random()
        moves = plan_moves(level, position, Random(seed))
        assert moves[0] == choose_move(level, position, Random(seed))
        assert Action.ATTACK not in [move.action for move in moves[:-1]]
        for move in moves:
            assert move in list_legal_moves(position)
            position, _ = apply(position, seat, move, generator)
        assert moves[-1].action is Action.ATTACK or position.turn != seat or position.ending


@pytest.mark.parametrize(("bots", "least"), [((Level.EASY, None), 29), ((Level.HARD, Level.EASY), 21)])
def test_each_bot_beats_the_one_below(bots, least):
    generator = Random(0)
    ends = [play_game(draw_position(game_map, 2, generator), bots, generator) for game_map in SAMPLES[:2] * 15]
    assert sum(end.winners == (0,) for end in ends) >= least


def test_a_finished_game_has_no_move():
    with pytest.raises(ValueError, match="over"):
        choose_move(Level.EASY, play(draw("1.2"), "resign"), Random(0))
