"""Timed turns on the real server: each is played once, whoever works and whatever is killed."""

import time
from datetime import datetime, timedelta
from itertools import pairwise
from json import loads

import pytest

from tests.servers import new_server, wait_for

SLUGS = ["a", "b", "c"]
CAST = [{"name": f"Rat {number}", "type": "rat", "salary": 1} for number in range(300)]


@pytest.fixture
def site():
    with new_server() as running:
        yield running


def start_timers(site):
    for slug in SLUGS:
        site.call("POST", "/worlds", {"slug": slug})
        site.call("POST", f"/worlds/{slug}/characters", CAST)
        site.call("PATCH", f"/worlds/{slug}", {"everySeconds": 1})


def count_turns(site):
    return [world["turnNumber"] for world in site.call("GET", "/worlds")[1:]]


def wait_for_turns(site, more):
    before = count_turns(site)
    wait_for(lambda: all(now >= then + more for now, then in zip(count_turns(site), before, strict=True)))


def assert_each_turn_was_played_once(site):
    for slug in SLUGS:
        world = site.call("PATCH", f"/worlds/{slug}", {"everySeconds": None})
        reports = site.call("GET", f"/worlds/{slug}/turns")
        assert [report["turnNumber"] for report in reports] == list(range(1, world["turnNumber"] + 1))
        assert sum(report["counts"].get("entered", 0) for report in reports) == len(CAST)
        balances = [each["bankBalance"] for each in site.call("GET", f"/worlds/{slug}/characters")]
        assert balances == ([1100 - 100 * len(reports)] * len(CAST) if len(reports) < 11 else [])
    # A turn that was doubled or made up would come less than half an interval after the start of the one before. Only
    # the end of a turn is stored, so this looks at every other one, which holds however slow the machine is.
    rows = [row["fields"] for row in loads(site.manage("dumpdata", "rongeurs.TurnReport").stdout)]
    for world in {row["world"] for row in rows}:
        times = sorted(datetime.fromisoformat(row["played"]) for row in rows if row["world"] == world)
        assert all(later - earlier >= timedelta(seconds=0.499) for earlier, later in pairwise(times[::2]))
    assert "Traceback" not in site.log


def test_timers_survive_a_kill_and_make_up_no_turn(site):
    start_timers(site)
    tag = site.request("GET", "/worlds/a").headers["ETag"]
    # This wakes as the first world's turn commits, so the kill comes while the others play theirs.
    woken = site.request("GET", "/worlds/a", headers={"If-None-Match": tag, "Prefer": "wait=55"})
    site.kill()
    assert woken.json()["turnNumber"] >= 1
    time.sleep(3)  # The server must be down for several intervals, or it would have nothing to make up.
    site.start()
    assert count_turns(site)[0] >= woken.json()["turnNumber"]
    wait_for_turns(site, 3)
    assert_each_turn_was_played_once(site)


def test_two_work_processes_play_each_turn_once_and_one_carries_on(site):
    site.kill()
    site.start("--no-work")
    start_timers(site)
    with site.run_work():
        with site.run_work():
            wait_for(lambda: site.log.count("Doing the work") == 2)
            wait_for_turns(site, 3)
        wait_for_turns(site, 2)
        assert_each_turn_was_played_once(site)
