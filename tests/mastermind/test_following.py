"""Whatever changes a game wakes those who wait for it."""

import pytest
from django.utils import timezone

from core.accounts.callers import OPERATOR
from mastermind import services
from tests.following import assert_wakes
from tests.mastermind.pegs import pegs

WRITES = {
    "guess": lambda: services.play_guess(name="g1", pegs=pegs("rrrr")),
    "hint": lambda: services.take_hint(name="g1"),
    "resign": lambda: services.resign(name="g1"),
    "delete": lambda: services.delete(caller=OPERATOR, name="g1"),
}


@pytest.mark.parametrize("write", WRITES)
def test_a_write_wakes_the_board_the_list_and_the_api(client, start, write):
    start("rgby", "rgyb")
    with assert_wakes(client, "/mastermind/games/g1/", "/mastermind/", "/api/games/g1"):
        WRITES[write]()


def test_new_games_and_pruned_ones_wake_the_lists_and_a_review(client, start):
    with assert_wakes(client, "/mastermind/"):
        start("rgby")
    with assert_wakes(client, "/mastermind/", "/mastermind/finished/"):
        services.add_demo_games()
    services.resign(name="g1")
    with assert_wakes(client, "/mastermind/finished/", "/mastermind/games/g1/review/"):
        services.prune(before=timezone.now(), dry_run=False)


def test_resetting_the_test_game_wakes_its_board_and_its_review(client, db):
    services.resign(name="test")
    with assert_wakes(client, "/mastermind/games/test/", "/mastermind/games/test/review/"):
        services.restore_test_game()
