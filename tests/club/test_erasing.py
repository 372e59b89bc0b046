"""A long game is deleted at once for everyone, and its moves are erased in short steps."""

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from club.models import DeletedGame
from club.services import erasing
from core.work.tasks import Job
from tests.jaipur import games as jaipur
from tests.skirmish import games as skirmish
from tests.work import do_due_work, record_topics

STEP = 3


@pytest.fixture(params=["jaipur", "skirmish"])
def slug(request, db, monkeypatch):
    monkeypatch.setattr(erasing, "_MOVES_A_STEP", STEP)
    return request.param


@pytest.fixture
def moves(slug):
    return apps.get_model(slug, "Move").objects


@pytest.fixture
def play(api, slug):
    def store_game(length):
        address, _ = (jaipur if slug == "jaipur" else skirmish).start(api, seed=1)
        if slug == "jaipur":
            jaipur.play_until(address, lambda game: game.move_count == length)
        else:
            skirmish.play_out(api, address, length)
        return address

    return store_game


def test_a_short_game_goes_with_its_moves(api, play, moves):
    assert api.request("DELETE", play(STEP)).status_code < 300
    assert (moves.count(), DeletedGame.objects.count()) == (0, 0)


def test_a_long_game_is_gone_at_once_and_each_step_erases_a_few_of_its_moves(api, play, moves):
    other, long = play(4), play(10)
    with record_topics() as topics:
        assert api.request("DELETE", long).status_code < 300
    assert "work" in topics
    api.refused(404, "GAME_NOT_FOUND", "GET", f"{long}/history")
    left = [moves.count()]
    while due := erasing.ERASING.list_pending().first():
        connection.check_constraints()
        erasing.ERASING.run(Job(*due))
        left.append(moves.count())
    assert left == [14, 11, 8, 5, 4, 4]
    assert len(api.call(200, "GET", f"{other}/history")) == 4


def test_the_admin_shows_no_move_that_waits_to_be_erased(api, admin_client, slug, play, moves):
    play(2)
    api.request("DELETE", play(10))
    assert admin_client.get(f"/admin/{slug}/move/").context["cl"].result_count == 2
    assert admin_client.get(f"/admin/{slug}/move/{moves.latest('id').pk}/change/").status_code == 302
    assert (do_due_work(), moves.count()) == (5, 2)


def test_prune_takes_the_steps_itself(api, slug, play, moves):
    play(10)
    apps.get_model(slug, "Game").objects.update(status="finished")
    call_command("prune", older_than=0)
    assert (moves.count(), DeletedGame.objects.count()) == (0, 0)
