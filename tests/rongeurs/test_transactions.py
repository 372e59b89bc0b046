"""A turn is all or nothing, and others see it so. These tests commit, and use a second connection."""

import gc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from core.accounts.callers import OPERATOR
from core.api import idempotency, parsers
from rongeurs import demo
from rongeurs.api.serializers import RongeursNewCharacterSerializer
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


def test_a_turn_leaves_garbage_collection_on_for_the_other_threads(game, monkeypatch):
    enabled = []
    call_after_each_phase(monkeypatch, "classic", lambda turn: enabled.append(gc.isenabled()))
    game.play()
    assert enabled == [True] * 5


def test_a_keyed_array_is_parsed_and_validated_before_the_transaction(game, monkeypatch):
    calls = []

    def spy_on(owner, name):
        original = getattr(owner, name)

        def spy(*args):
            calls.append((name, connection.in_atomic_block))
            return original(*args)

        monkeypatch.setattr(owner, name, spy)

    spy_on(queue, "to_row")
    spy_on(parsers, "read_json")
    spy_on(idempotency, "_make_fingerprint")
    spy_on(RongeursNewCharacterSerializer, "run_validation")
    cast, key = [{"name": name, "type": "rat", "salary": 1} for name in "AB"], {"Idempotency-Key": "a"}
    game.api.call(200, "POST", "/characters", cast, key)
    assert Counter(calls) == {
        ("read_json", False): 1,
        ("_make_fingerprint", False): 1,
        ("run_validation", False): 2,
        ("to_row", False): 2,
    }

    calls.clear()
    game.api.call(200, "POST", "/characters", cast, key)
    game.api.refused(422, "IDEMPOTENCY_KEY_REUSED", "POST", "/characters", [{"type": "mouse"}], key)
    assert Counter(calls) == {("read_json", False): 2, ("_make_fingerprint", False): 2}
    assert [each["name"] for each in game.get("/queue")] == ["A", "B"]


def test_a_refused_array_does_not_use_up_its_key(game):
    key = {"Idempotency-Key": "a"}
    game.api.refused(400, "INVALID_TYPE", "POST", "/characters", [{"type": "mouse"}], key)
    game.api.call(200, "POST", "/characters", [{"name": "A", "type": "rat", "salary": 1}], key)
    assert len(game.get("/queue")) == 1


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


if connection.vendor == "postgresql":  # SQLite has one writer.

    def test_neither_another_world_nor_the_queue_waits_for_a_turn(game, monkeypatch):
        def meanwhile():
            queue.append(slug="other", requests=crowd)
            turns.play(slug="other")
            queue.append(slug="default", requests=[Addition("Late", "rat", 1)])

        crowd = [Addition(f"H{place}", "hamster", 1) for place in range(2000)]  # This causes an ANALYZE.
        worlds.create(caller=OPERATOR, slug="other", ruleset="career")
        queue.append(slug="default", requests=crowd)
        monkeypatch.setitem(
            turns.PHASES, "classic", (*turns.PHASES["classic"], lambda turn: run_in_other_thread(meanwhile))
        )
        game.play()
        assert [world.population for world in World.objects.all()] == [2000, 2000]
        assert [each["name"] for each in game.get("/queue")] == ["Late"]
