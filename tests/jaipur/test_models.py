"""The values that the models parse from their JSON fields follow those fields."""

import pytest

from jaipur import rules
from jaipur.models import Move
from tests.jaipur.games import load_game, start
from tests.jaipur.rules.tables import cards, table


@pytest.mark.parametrize("fields", [None, ["state"]])
def test_a_refreshed_game_has_the_stored_match(api, fields):
    address, _ = start(api, table())
    game = load_game(address)
    assert game.match.position.turn == 0
    api.call(200, "POST", f"{address}/players/0/take-camels")
    game.refresh_from_db(fields=fields)
    assert game.match.position.turn == 1


def test_a_refreshed_move_has_the_stored_outcome(api):
    address, _ = start(api, table())
    api.call(200, "POST", f"{address}/players/0/take-good", {"good": "gold"})
    move = Move.objects.get()
    assert move.seen.taken == cards("g")
    Move.objects.update(outcome={"taken": "d"})
    move.refresh_from_db()
    assert move.move == rules.TakeGood(rules.Card.DIAMONDS)


def test_the_match_and_the_state_follow_each_other(api):
    game = load_game(start(api)[0])
    first, second = game.match, rules.Match(3, table())
    assert game.match is first
    game.state = rules.dump_match(second)
    assert game.match == second
    game.match = first
    assert game.state == rules.dump_match(first)
