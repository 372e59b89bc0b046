"""A world that plays its own turns, on a clock that the tests move."""

from datetime import timedelta

import pytest
from django.utils import timezone

from core.work.tasks import Job
from core.work.waking import WORK
from rongeurs.models import World
from rongeurs.services import timers, turns
from tests.rongeurs import states
from tests.work import do_due_work, record_topics

pytestmark = pytest.mark.django_db


class Clock:
    def __init__(self):
        self.start, self.seconds = timezone.now(), 0

    def now(self):
        return self.start + timedelta(seconds=self.seconds)

    def work_at(self, seconds):
        """Do what is due at that second. Return the turn of `studio`, and the second at which its next one is due."""
        self.seconds = seconds
        do_due_work()
        world = World.objects.get_by_slug("studio")
        return world.turn_number, world.next_turn_at and (world.next_turn_at - self.start).total_seconds()


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", clock.now)
    return clock


def set_timer(api, seconds):
    return api.call(200, "PATCH", "/worlds/studio", {"everySeconds": seconds})


@pytest.mark.parametrize("seconds", [10, 10.0, "10"])
def test_a_world_shows_its_timer_until_it_is_stopped(api, career, seconds):
    stopped = career.get("")
    with record_topics() as topics:
        assert set_timer(api, seconds) == career.get("") == stopped | {"everySeconds": 10}
    assert WORK in topics
    for body in (None, {}, {"slug": "other"}):
        assert api.call(200, "PATCH", "/worlds/studio", body)["everySeconds"] == 10
    assert api.call(200, "GET", "/worlds")[1]["everySeconds"] == 10
    assert set_timer(api, None) == stopped | {"everySeconds": None}
    assert career.get("") == stopped
    assert not timers.list_timers()


@pytest.mark.parametrize("seconds", [0, -1, 1.5, 604801, True, "", "soon", [10]])
def test_a_bad_pace_is_refused_and_changes_nothing(api, career, seconds):
    set_timer(api, 604800)
    body = {"everySeconds": seconds}
    why = career.refused(400, "INVALID_OPTION", "PATCH", "", body)
    assert why == "“everySeconds” must be a whole number from 1 to 604800."
    assert career.get("")["everySeconds"] == 604800
    api.refused(404, "WORLD_NOT_FOUND", "PATCH", "/worlds/nowhere", body)


def test_whoever_may_play_a_turn_may_set_the_timer(api, api_of, protected):
    api_of("ada").call(201, "POST", "/worlds", {"slug": "studio"})
    api.refused(401, "AUTHENTICATION_REQUIRED", "PATCH", "/worlds/studio", {"everySeconds": 5})
    assert set_timer(api_of("bob"), 5)["everySeconds"] == 5


def test_turns_keep_their_beat_whatever_else_happens(api, career, clock):
    set_timer(api, 10)
    career.add("rat", "Rex")
    assert [clock.work_at(second) for second in (9.9, 10, 22, 22)] == [(0, 10), (1, 20), (2, 30), (2, 30)]
    assert career.names() == ["Rex"]
    career.play()
    set_timer(api, 10)
    assert clock.work_at(30.5) == (4, 40)
    set_timer(api, 60)
    assert clock.work_at(40) == (4, 90.5)
    assert [turn.get("playedBy") for turn in career.get("/turns")] == ["timer", "timer", None, "timer"]


@pytest.mark.parametrize(("back", "then"), [(42, (1, 50)), (49, (1, 60)), (71, (0, 80)), (86403, (0, 86410))])
def test_missed_turns_are_not_made_up(api, career, clock, back, then):
    set_timer(api, 10)
    assert clock.work_at(back) == then


def test_slow_turns_do_not_pile_up(api, career, clock, monkeypatch):
    monkeypatch.setitem(turns.PHASES, "career", [lambda turn: setattr(clock, "seconds", clock.seconds + 25)])
    set_timer(api, 10)
    assert clock.work_at(10) == (1, 40)


def test_a_job_that_is_run_twice_or_after_a_stop_plays_one_turn(api, career, clock):
    set_timer(api, 10)
    job = Job(*timers.list_timers()[0])
    clock.seconds = 10
    timers.play_timed_turn(job)
    timers.play_timed_turn(job)
    set_timer(api, None)
    clock.seconds = 20
    timers.play_timed_turn(job)
    assert career.get("")["turnNumber"] == 1
    api.call(204, "DELETE", "/worlds/studio")
    timers.play_timed_turn(job)


def test_a_turn_whose_next_time_cannot_be_stored_is_not_played(api, career, clock, monkeypatch):
    set_timer(api, 10)
    before = states.dump_rows()
    monkeypatch.setattr(timers, "_find_next_beat", None)
    with pytest.raises(TypeError):
        clock.work_at(10)
    assert states.dump_rows() == before


def test_a_reset_or_a_deletion_ends_the_timer(api, career, clock):
    set_timer(api, 10)
    career.post("/reset")
    assert clock.work_at(10) == (0, None)
    set_timer(api, 10)
    api.call(204, "DELETE", "/worlds/studio")
    assert not timers.list_timers()


def test_a_forgotten_timer_rests_until_something_is_queued(api, career, clock, client):
    set_timer(api, 10)
    World.objects.update(empty_turns=998)
    assert [clock.work_at(second) for second in (10, 20, 30, 40)] == [(1, 20), (2, 30), (2, 40), (2, 50)]
    assert career.get("")["everySeconds"] == 10
    assert "The timer rests" in client.get("/rongeurs/worlds/studio/").text
    career.add("rat", "Rex")
    assert "The timer rests" not in client.get("/rongeurs/worlds/studio/").text
    assert [clock.work_at(second) for second in (50, 60)] == [(3, 60), (4, 70)]
    assert World.objects.get_by_slug("studio").empty_turns == 0


@pytest.mark.parametrize(
    "path",
    [
        "/worlds",
        "/worlds/studio",
        "/worlds/studio/queue",
        "/worlds/studio/turns",
        "/rongeurs/",
        "/rongeurs/worlds/studio/",
    ],
)
def test_reading_a_world_resumes_its_timer(api, career, client, monkeypatch, path):
    calls = []
    monkeypatch.setattr(timers, "resume_work", lambda: calls.append(path))
    client.get(path)
    assert calls == []
    set_timer(api, 10)
    client.get(path)
    assert calls == [path]
