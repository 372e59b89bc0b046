import json
from random import Random

from jaipur import rules
from jaipur.rules import Ending, Match, Outcome, Player, Result, Tally
from tests.jaipur.rules.tables import cards, play_random_round, table


def through_json(value):
    return json.loads(json.dumps(value, sort_keys=True))


def test_every_position_and_outcome_comes_back_equal():
    for seed in range(4):
        for _, _, position, outcome in play_random_round(seed):
            assert rules.load_position(through_json(rules.dump_position(position))) == position
            assert rules.load_outcome(through_json(rules.dump_outcome(outcome))) == outcome


def test_a_resignation_by_seat_zero_comes_back():
    match = rules.play(rules.new_match(3, Random(0)), 0, rules.Resign(), Random).match
    assert rules.load_match(through_json(rules.dump_match(match))) == match


def test_the_stored_form_of_a_match_does_not_change():
    load_game = {
        "rounds": 3,
        "starter": 1,
        "results": [{"reason": "deck", "players": [[60, 9, 5, 17, 2], [55, 3, 0, 15, 1]], "winner": 0}],
        "position": {
            "market": "dgscp",
            "deck": "lm",
            "players": [
                {"hand": "", "herd": 0, "seen": "", "tokens": [], "bonuses": []},
                {"hand": "dl", "herd": 2, "seen": "l", "tokens": [6, 6, 5], "bonuses": [3]},
            ],
            "goodsPiles": [[7], [5, 5], [], [1], [2, 1, 1], [1, 1]],
            "bonusPiles": [[2, 1, 3], [5, 4, 6], [9, 8, 10]],
            "turn": 0,
            "sold": "ggg",
            "exchanges": 2,
            "ending": None,
            "resigned": None,
        },
    }
    position = table(
        "dgscp",
        deck="lm",
        other=Player(cards("dl"), 2, cards("l"), (6, 6, 5), (3,)),
        goods_piles=((7,), (5, 5), (), (1,), (2, 1, 1), (1, 1)),
        sold=cards("ggg"),
        exchanges_in_a_row=2,
    )
    match = Match(3, position, 1, (Result(Ending.DECK, (Tally(60, 9, 5, 17, 2), Tally(55, 3, 0, 15, 1)), 0),))
    assert rules.load_match(load_game) == match
    assert rules.dump_match(match) == load_game


def test_the_stored_form_of_an_outcome_does_not_change():
    load_game = {"taken": "d", "given": "m", "sold": "lll", "drawn": "p", "tokens": [4, 3, 2], "bonusPile": 3}
    assert rules.load_outcome(load_game) == Outcome(cards("d"), cards("m"), cards("lll"), cards("p"), (4, 3, 2), 3)
