"""What the board offers on each cell is what the rules then do."""

from random import Random

import pytest
from django.utils import translation

from mapeditor.samples import SAMPLES
from skirmish import rules
from skirmish.bots import Level, choose_move
from skirmish.pages.choices import list_choices
from skirmish.pages.wording import describe_move
from skirmish.rules.forms import format_outcome
from tests.skirmish.drawing import Dice, change, draw, give_flag


def find(position, row, col):
    return [each for each in list_choices(position) if (each["row"], each["col"]) == (row, col)]


@pytest.mark.parametrize("game_map", SAMPLES, ids=lambda each: each.name)
def test_every_legal_move_is_offered_and_every_offer_can_be_played(game_map):
    generator = Random(1)
    position = rules.draw_position(game_map, len(game_map.starts), generator)
    for _ in range(40):
        choices = list_choices(position)
        single = {rules.read_move(each["moves"][0]) for each in choices if len(each["moves"]) == 1}
        assert single | {rules.END} == set(rules.list_legal_moves(position))
        for choice in choices:
            after, path = position, []
            for move in choice["moves"]:
                after, outcome = rules.apply(after, position.turn, rules.read_move(move), generator)
                path += [cell._asdict() for cell in outcome.path]
            assert path == choice["path"]
        position, _ = rules.apply(position, position.turn, choose_move(Level.EASY, position, generator), generator)


def test_a_rival_is_approached_from_where_the_odds_are_best():
    (choice,) = find(draw("1i2 ..."), 0, 2)
    assert choice["moves"] == [{"action": "walk", "row": 1, "col": 2}, {"action": "attack", "row": 0, "col": 2}]


def test_an_attack_shows_its_odds_in_the_readers_language():
    position = draw("12")
    odds = rules.compute_odds(position, *position.players)
    hit, damage = round(odds.hit * 100), f"{float(odds.damage):.1f}"
    (choice,) = find(position, 0, 1)
    assert (choice["label"], choice["tag"]) == ("Attack Owl", f"{hit}%")
    assert choice["detail"].startswith(f"{hit}% to hit, 0% to knock out, {damage} damage on average.")
    with translation.override("fr"):
        assert damage.replace(".", ",") in find(position, 0, 1)[0]["detail"]


def test_a_click_on_an_open_door_walks_through_it():
    assert [each["action"] for each in find(draw("1o...2"), 0, 1)] == ["walk", "close"]


def test_a_walk_says_what_it_trades_and_when_it_wins():
    (trade,) = find(change(draw("1g....2"), 0, "sword", "key"), 0, 1)
    assert trade["detail"] == "It costs 1 movement point. You pick up: Gem. You leave: Sword."
    (home,) = find(give_flag(draw("1..F...2"), 0, cell=(0, 1)), 0, 0)
    assert home["detail"].endswith("This wins the game!")


def test_a_knockout_is_told_with_its_scores_and_what_fell():
    position = change(draw("12. ..."), 1, "boots", health=1, on_guard=False)
    move = rules.read_move({"action": "attack", "row": 0, "col": 1})
    _, outcome = rules.apply(position, 0, move, Dice(6, 1))
    score = 6 + position.ruleset.attack_bonus
    told = f"Fox hit Owl, {score} against 1, for {score - 1} damage. Owl was knocked out! Dropped: Boots."
    assert describe_move(format_outcome(1, 1, 0, move, outcome)) == told
