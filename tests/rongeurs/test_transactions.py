"""A turn is all or nothing, and others see it so. These tests commit, and use a second connection."""

import gc
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from core.accounts.callers import OPERATOR
from rongeurs import demo
from rongeurs.models import World
from rongeurs.rules.requests import Addition
from rongeurs.selectors import characters
from rongeurs.services import queue, turns, worlds
from tests.rongeurs import states

pytestmark = pytest.mark.django_db(transaction=True)


def run_in_other_thread(work):
    def on_own_connection():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(on_own_connection).result()


def call_after_each_phase(monkeypatch, ruleset, interlude):
    phases = [step for phase in turns.PHASES[ruleset] for step in (phase, interlude)]
    monkeypatch.setitem(turns.PHASES, ruleset, phases)


@pytest.mark.parametrize(("slug", "ruleset"), [("demo", "classic"), ("demo-career", "career")])
def test_a_turn_that_fails_halfway_leaves_nothing(monkeypatch, slug, ruleset):
    def fail(turn):
        raise RuntimeError("halfway")

    demo.fill()
    before, phases = states.dump_rows(), turns.PHASES[ruleset]
    for done in range(1, len(phases) + 1):
        monkeypatch.setitem(turns.PHASES, ruleset, (*phases[:done], fail))
        with pytest.raises(RuntimeError, match="halfway"):
            turns.play(slug=slug)
        assert states.dump_rows() == before
    assert gc.isenabled()


def test_reads_go_on_during_a_turn_and_see_the_state_before_it(monkeypatch):
    demo.fill()
    before, seen = states.read_api_state("demo"), []
    call_after_each_phase(
        monkeypatch, "classic", lambda turn: seen.append(run_in_other_thread(lambda: states.read_api_state("demo")))
    )
    turns.play(slug="demo")
    assert seen == [before] * 5
    assert states.read_api_state("demo") != before


def test_a_read_that_a_turn_overtakes_stays_with_the_state_before_it(game, monkeypatch):
    game.add("chinchilla", "Joe")
    game.play()
    game.add("hamster", "Bob")
    before, actors_of = game.hamstagram("Joe"), characters.list_actors

    def overtaken(agent):
        run_in_other_thread(lambda: turns.play(slug="default"))
        return actors_of(agent)

    with monkeypatch.context() as patch:
        patch.setattr(characters, "list_actors", overtaken)
        assert game.hamstagram("Joe") == before
    assert game.hamstagram("Joe")["represent"] == ["Bob"]


def test_turns_and_requests_that_come_at_once_are_each_played_once(game):
    def client(number):
        for place in range(2):
            queue.append(slug="default", requests=[Addition(f"{number}-{place}", "rat", 1)])
            turns.play(slug="default")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: run_in_other_thread(lambda: client(number)), range(4)))
    reports = game.get("/turns")
    assert [report["turnNumber"] for report in reports] == list(range(1, 9))
    assert sum(report["eventCount"] for report in reports) == len(game.names()) == 8
    states.check_consistency("default")


if connection.vendor == "postgresql":  # SQLite has one writer

    def test_neither_another_world_nor_the_queue_waits_for_a_turn(game, monkeypatch):
        def meanwhile():
            queue.append(slug="other", requests=crowd)
            turns.play(slug="other")
            queue.append(slug="default", requests=[Addition("Late", "rat", 1)])

        crowd = [Addition(f"H{place}", "hamster", 1) for place in range(2000)]  # enough for an ANALYZE
        worlds.create(caller=OPERATOR, slug="other", ruleset="career")
        queue.append(slug="default", requests=crowd)
        monkeypatch.setitem(
            turns.PHASES, "classic", (*turns.PHASES["classic"], lambda turn: run_in_other_thread(meanwhile))
        )
        game.play()
        assert [world.population for world in World.objects.all()] == [2000, 2000]
        assert [each["name"] for each in game.get("/queue")] == ["Late"]
