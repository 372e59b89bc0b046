"""These tests check what the app does for `demo`, `restore` and `prune`."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from core.accounts.callers import OPERATOR
from mastermind import samples, selectors, services
from mastermind.models import Game
from tests.mastermind.pegs import pegs

pytestmark = pytest.mark.django_db
app = apps.get_app_config("mastermind")

CHANGES = {
    "played": lambda: services.play_guess(name="test", pegs=pegs("rgby")),
    "hinted": lambda: services.take_hint(name="test"),
    "resigned": lambda: services.resign(name="test"),
    "replaced": lambda: (
        services.delete(caller=OPERATOR, name="test"),
        services.create(caller=OPERATOR, name="test", pegs=5),
    ),
}


@pytest.mark.parametrize("change", [*CHANGES.values(), lambda: Game.objects.all().delete()], ids=[*CHANGES, "deleted"])
def test_the_demo_restores_the_test_game(api, change):
    new = api.call(200, "GET", "/api/games/test")
    change()
    tag = api.request("GET", "/api/games/test").get("ETag", "")
    app.fill_demo()
    assert api.call(200, "GET", "/api/games/test", headers={"If-None-Match": tag}) == new
    assert selectors.get_game("test").code == pegs("rgby")


@pytest.mark.parametrize("change", CHANGES)
def test_the_demo_keeps_someones_own_test_game_under_another_id(change):
    CHANGES[change]()
    board = selectors.get_game("test").board
    report = app.fill_demo()
    kept = [game.board for game in Game.objects.filter(name="test (2)")]
    assert (kept, "test (2)" in report) == (([board], True) if change == "replaced" else ([], False))


def test_the_demo_adds_its_games_once_and_leaves_those_of_people(start):
    mine = start("oooo", "rrrr", name="demo, won")
    assert app.fill_demo().endswith(": 2")
    assert app.fill_demo().endswith(": 0")
    assert set(selectors.list_game_names()) == {"test", *samples.DEMO_BOARDS}
    assert selectors.get_game(mine.name).etag == mine.etag


@pytest.mark.parametrize("change", [*CHANGES.values(), lambda: services.create(caller=OPERATOR)], ids=[*CHANGES, "new"])
def test_only_the_untouched_test_game_counts_as_no_data(change):
    assert not app.holds_data()
    change()
    assert app.holds_data()


def test_pruning_deletes_only_the_games_that_ended_before_the_date(start):
    start("rgby", "rgby", name="old")
    now = timezone.now()
    Game.objects.update(modified=now - timedelta(days=2))
    start("rgby", "rgby", name="recent")
    for dry_run, left in [(True, ["test", "old", "recent"]), (False, ["test", "recent"])]:
        assert app.prune(before=now - timedelta(days=1), dry_run=dry_run) == 1
        assert list(selectors.list_game_names()) == left


def test_the_restored_test_game_counts_its_first_hint_again():
    services.take_hint(name="test")
    app.fill_demo()
    assert services.take_hint(name="test", count_repeats=False)[0].hints == 1
