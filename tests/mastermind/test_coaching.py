"""The solver runs in a thinker's process, for a limited time."""

import subprocess
import sys

import pytest

from core.http.lanes import LANE, Lane
from core.plain.errors import Busy
from mastermind import coaching, solver
from mastermind.rules import Pins, Row, Variant
from tests.mastermind.pegs import pegs

THINKING = [
    ("POST", "/api/solver"),
    ("POST", "/api/games/test/hint"),
    ("GET", "/api/games/g1/review"),
    ("GET", "/mastermind/solver/"),
    ("POST", "/mastermind/games/test/hint/"),
    ("GET", "/mastermind/games/g1/review/"),
]
WEB_WORKER = """
import sys
from mastermind import coaching, samples

for board in samples.DEMO_BOARDS["demo, five pegs"], samples.DEMO_BOARDS["demo, won"]:
    print(coaching.advise(board.variant, board.rows[:2], 4).exact)
    print(len(coaching.review(board.variant, board.rows, 4).guesses))
print("numpy" in sys.modules)
"""


def test_the_process_that_asks_never_loads_the_solver():
    printed = subprocess.run([sys.executable, "-c", WEB_WORKER], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["False", "2", "True", "5", "False"]


def test_a_thinker_answers_and_refuses_as_the_solver_does(real_thinking):
    variant, row = Variant(3, 4), Row(tuple(pegs("rrr")), Pins(1, 0))
    assert coaching.advise(variant, [row]) == solver.advise(variant, [row])
    with pytest.raises(solver.InconsistentFeedback) as refused:
        coaching.review(variant, [row, row._replace(pins=Pins(2, 0))])
    assert refused.value.row == 2


def test_a_call_that_runs_out_of_time_is_given_up(real_thinking, monkeypatch):
    monkeypatch.setattr(coaching, "THINKING_SECONDS", 0)
    with pytest.raises(Busy):
        coaching.advise(Variant(6, 8), [])


@pytest.mark.parametrize(("method", "path"), THINKING)
def test_a_busy_coach_refuses_and_counts_no_hint(api, client, start, monkeypatch, method, path):
    def refuse(*arguments, seconds):
        raise Busy("BUSY", "Busy.")

    start("rgby", "rgby")
    monkeypatch.setattr("core.thinking.think", refuse)
    assert client.generic(method, path).status_code == 503
    assert api.call(200, "GET", "/api/games/test")["hints"] == 0


def find_lane(client, method, path, **headers):
    return client.generic(method, path, headers=headers, **{LANE: Lane.MAIN}).wsgi_request.META[LANE]


@pytest.mark.parametrize(("method", "path"), THINKING)
def test_a_route_that_thinks_leaves_the_main_lane_before_it_does(client, start, monkeypatch, method, path):
    start("rgby", "rgby")
    monkeypatch.delattr("core.thinking.think")
    assert find_lane(client, method, path) is Lane.THINKING


def test_a_read_that_needs_no_thinking_does_not_queue_for_it(client, start):
    start("rgby", "rgby")
    assert find_lane(client, "GET", "/mastermind/games/g1/review/", **{"HX-Request": "true"}) is Lane.MAIN
    assert find_lane(client, "GET", "/mastermind/solver/?guess1=red+red+red+red&black1=1&edit=1") is Lane.MAIN
