"""Calls to the solver wait in a queue."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice
from threading import Event

import pytest

from core.plain.errors import Busy
from mastermind import coaching
from mastermind.coaching import Queue
from tests.servers import wait_for


class Crowd:
    """These callers keep their turn until `finish` is set."""

    def __init__(self, queue):
        self.queue, self.finish, self.running, self.most_running = queue, Event(), [], 0

    def call(self):
        with self.queue.take_turn():
            self.running.append(self)
            self.most_running = max(self.most_running, len(self.running))
            self.finish.wait(60)
            self.running.pop()


@pytest.mark.parametrize("rush_seconds", [0, 0.05])
def test_a_few_think_a_few_wait_and_the_rest_are_refused(rush_seconds):
    crowd = Crowd(Queue(max_running=2, places=4, rush_seconds=rush_seconds))
    with ThreadPoolExecutor(10) as pool:
        calls = [pool.submit(crowd.call) for _ in range(10)]
        refused = list(islice(as_completed(calls), 6))
        wait_for(lambda: crowd.most_running >= 2)
        crowd.finish.set()
    assert all(isinstance(call.exception(), Busy) for call in refused)
    assert ([call.exception() for call in calls].count(None), crowd.most_running) == (4, 2)


def test_a_short_rush_is_served_whole():
    crowd = Crowd(Queue(max_running=1, places=2, rush_seconds=60))
    with ThreadPoolExecutor(10) as pool:
        calls = [pool.submit(crowd.call) for _ in range(10)]
        wait_for(lambda: crowd.most_running and all(call.running() for call in calls))
        crowd.finish.set()
    assert ([call.exception() for call in calls], crowd.most_running) == ([None] * 10, 1)


def test_a_failure_gives_its_place_back():
    queue = Queue(max_running=1, places=1, rush_seconds=0)
    for _ in range(2):
        with pytest.raises(KeyError), queue.take_turn():
            raise KeyError


def test_every_route_to_the_solver_goes_through_the_queue(api, start, monkeypatch):
    start("rgby", "rgby")
    monkeypatch.setattr(coaching, "queue", Queue(max_running=1, places=1, rush_seconds=0))
    with coaching.queue.take_turn():
        for method, path in [("POST", "solver"), ("POST", "games/test/hint"), ("GET", "games/g1/review")]:
            assert "coach is busy" in api.refused(503, "BUSY", method, f"/api/{path}")
        for path in ("solver", "games/g1/review"):
            assert api.request("GET", f"/mastermind/{path}/").status_code == 503
        assert api.call(200, "GET", "/api/games/test")["hints"] == 0
    api.call(200, "POST", "/api/games/test/hint")
