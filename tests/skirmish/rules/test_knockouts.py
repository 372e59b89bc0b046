from random import Random

from skirmish.rules import CURRENT, Effect, Item, apply
from tests.skirmish.drawing import change, draw, give_flag, read, step


def knock_out(position):
    row, col = position.players[1].cell
    return step(change(position, 1, health=1, on_guard=False), f"attack {row} {col}", 6, 1)


def test_a_player_drops_everything_and_returns_to_its_start_healed_and_on_guard():
    position, outcome = knock_out(give_flag(change(draw("1...F.2"), 1, "sword", "key"), 1, cell=(0, 1)))
    assert (position.flag, position.items) == ((0, 1), {(0, 2): Item(Effect.SWORD), (0, 3): Item(Effect.KEY)})
    assert position.players[1] == draw("1...F.2").players[1]
    assert (outcome.returned_to, position.players[0].knockouts, position.players[0].damage) == ((0, 6), 1, 1)


def test_a_taken_start_sends_it_to_the_nearest_free_cell_in_any_direction():
    position = change(change(draw("1.... ..2.. ..#.."), 0, cell=(1, 2)), 1, cell=(1, 3), health=1)
    cells = {apply(position, 0, read("attack 1 3"), Random(seed))[1].returned_to for seed in range(60)}
    assert cells - {None} == {(0, 2), (1, 1), (1, 3)}


def test_what_it_drops_does_not_keep_it_from_its_own_start():
    position, _ = knock_out(change(draw("12.."), 1, "sword"))
    assert (position.players[1].cell, list(position.items)) == ((0, 1), [(0, 2)])
    assert position.players[1].health == CURRENT.health


def test_nothing_falls_in_a_doorway():
    position, _ = knock_out(change(draw("1o.2"), 1, "sword", cell=(0, 1)))
    assert list(position.items) == [(0, 2)]


def test_there_is_room_on_a_map_that_is_full_of_items():
    position = change(change(draw("1.kk2"), 0, cell=(0, 1)), 1, "sword", cell=(0, 0))
    position, _ = knock_out(position)
    assert (position.players[1].cell, sorted(position.items)) == ((0, 4), [(0, 0), (0, 2), (0, 3)])
