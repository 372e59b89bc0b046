"""A large world is deleted at once for everyone, and erased in short steps."""

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection

from benchmarks import rongeurs_worlds
from core.accounts.callers import OPERATOR
from core.work.tasks import Job
from rongeurs.models import TurnEvent, World
from rongeurs.services import erasing, queue, timers, turns, worlds
from tests.work import do_due_work, record_topics

STEP = 20


def count_rows():
    return {model.__name__: model._base_manager.count() for model in apps.get_app_config("rongeurs").get_models()}


def fill(slug):
    worlds.create(caller=OPERATOR, slug=slug, ruleset="career", seed=1)
    queue.append(slug=slug, requests=rongeurs_worlds._build_cast(150))
    for turn in range(4):
        turns.play(slug=slug)
        rongeurs_worlds.queue_career_turn(slug, 150, turn, 40)


@pytest.fixture
def before(db, monkeypatch):
    """The rows that are there beside the world `large`."""
    monkeypatch.setattr(erasing, "_ROWS_A_STEP", STEP)
    fill("other")
    counts = count_rows()
    assert all(counts.values()), counts
    fill("large")
    return counts


def test_a_large_world_is_gone_at_once_and_each_step_leaves_the_tables_sound(api, before):
    world = timers.set_timer(slug="large", seconds=1)
    with record_topics() as topics:
        api.call(204, "DELETE", "/worlds/large")
    assert topics == {*world.list_topics(), "work"}
    api.refused(404, "WORLD_NOT_FOUND", "GET", "/worlds/large/characters")
    assert [each["slug"] for each in api.call(200, "GET", "/worlds")] == ["default", "other"]
    assert not timers.list_timers()
    assert api.call(201, "POST", "/worlds", {"slug": "large"})["population"] == 0
    api.call(204, "DELETE", "/worlds/large")
    left = sum(count_rows().values())
    while due := erasing.list_deleted_worlds().first():
        erasing.erase_deleted_world(Job(*due))
        connection.check_constraints()
        earlier, left = left, sum(count_rows().values())
        assert 0 < earlier - left <= 2 * STEP
    assert count_rows() == before


def test_a_reset_leaves_a_long_past_to_be_erased_later(api, before):
    events, key = TurnEvent.objects.count(), World.objects.get(slug="large").pk
    api.call(200, "POST", "/worlds/large/reset")
    assert (TurnEvent.objects.count(), World.objects.get(slug="large").pk) == (events, key)
    assert api.call(200, "GET", "/worlds/large/turns") == api.call(200, "GET", "/worlds/large/characters") == []
    assert api.call(200, "POST", "/worlds/large/turn") == {"turnNumber": 1}
    assert do_due_work() > 1
    assert count_rows() == before | {"World": before["World"] + 1, "TurnReport": before["TurnReport"] + 1}


def test_the_admin_lists_nothing_of_a_world_that_is_being_erased(admin_client, before):
    worlds.delete(caller=OPERATOR, slug="large")
    listed = {
        model.__name__: admin_client.get(f"/admin/rongeurs/{model._meta.model_name}/").context["cl"].result_count
        for model in apps.get_app_config("rongeurs").get_models()
        if admin.site.is_registered(model)
    }
    assert listed == {name: count for name, count in before.items() if name != "Role"}
