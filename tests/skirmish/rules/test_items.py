import pytest

from mapeditor.art.catalogue import ITEM_KINDS
from mapeditor.rules import Cell
from mapeditor.rules import Item as MapItem
from skirmish.rules import CURRENT, Effect, Item, read_item
from tests.skirmish.drawing import change, draw, list_effects, play, step


def read_fields(**fields):
    return read_item(MapItem.from_fields(Cell(0, 0), fields))


def test_a_walk_picks_up_two_items_and_passes_over_a_third():
    position = play(draw("1shk.2"), "walk 0 4")
    assert (list_effects(position.players[0]), list(position.items)) == (["sword", "shield"], [(0, 3)])


def test_stopping_on_a_third_item_trades_the_oldest():
    position = play(draw("1shk.2"), "walk 0 3")
    assert (list_effects(position.players[0]), position.items) == (["shield", "key"], {(0, 3): Item(Effect.SWORD)})


@pytest.mark.parametrize(
    ("attacker", "defender", "rolls", "damage"),
    [
        ([], [], (4, 2), 3),
        (["sword"], [], (4, 2), 4),
        (["sword", "sword"], [], (4, 2), 4),
        ([], ["shield"], (4, 2), 2),
        (["gem"], [], (1, 4, 2), 3),
        (["shield"], ["sword", "gem"], (4, 2), 3),
    ],
)
def test_swords_shields_and_gems_change_an_attack(attacker, defender, rolls, damage):
    position = change(change(draw("12"), 0, *attacker), 1, *defender)
    assert step(position, "attack 0 1", *rolls)[1].roll.damage == damage


def test_a_potion_is_drunk_in_place_of_a_knockout():
    position, outcome = step(change(draw(".12"), 1, "key", "potion", health=2), "attack 0 2", 6, 1)
    assert (outcome.drank_potion, position.players[0].knockouts) == (True, 0)
    assert (position.players[1].health, list_effects(position.players[1])) == (CURRENT.potion_health, ["key"])


def test_boots_count_from_the_next_turn():
    position = play(draw("1b..2"), "walk 0 1")
    assert position.movement == 3
    assert play(position, "end", "end").movement == 4 + CURRENT.boots_movement


@pytest.mark.parametrize("move", ["open 0 0", "close 0 2"])
def test_a_key_pays_for_using_a_door_but_it_is_still_the_action(move):
    position = play(change(draw("D1o2 #.##"), 0, "key"), move)
    assert (position.movement, position.acted) == (4 + CURRENT.key_movement, True)


def test_a_chest_heals_up_to_full_health():
    position, healths = change(draw("1.2"), 0, "chest", health=CURRENT.health - 2), []
    for _ in range(3):
        position = play(position, "end", "end")
        healths.append(CURRENT.health - position.mover.health)
    assert healths == [1, 0, 0]


def test_each_item_of_the_palette_has_its_own_effect():
    assert sorted(read_fields(id=kind).effect for kind in ITEM_KINDS) == sorted(Effect)
    assert read_fields(id=7, name=" SWORD ") == Item(Effect.SWORD)


def test_an_unknown_item_always_gets_the_same_effect_and_keeps_its_name():
    assert read_fields(id="épée", name="Épée") == Item(read_fields(id=" E\u0301PE\u0301E ").effect, "Épée")
    assert read_fields(name="Lantern").effect == read_fields(id=3, name="lantern").effect
    assert {read_fields(id=number).effect for number in range(60)} == set(Effect)
    assert read_fields().name == ""
