"""A killed server, a full disk and a database that goes away."""

import random
import resource
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from tests import postgres
from tests.hosting.crowd import at_once
from tests.mastermind.pegs import pegs
from tests.servers import new_server, wait_for

WAVE = 300
WRONG = {"guess": pegs("rrrr")}


class Players:
    """Write to three games without pause, and remember what the server acknowledged."""

    def __init__(self, site):
        self.site = site
        self.turn = 0
        self.guesses = Counter()
        self.moved = []

    def play_a_turn(self):
        coming = self.site.call("GET", "/worlds/default")["turnNumber"] + 1
        self.site.call(
            "POST", "/characters", [{"name": f"{coming}-{n}", "type": "rat", "salary": 1} for n in range(WAVE)]
        )
        self.turn = self.site.call("POST", "/turn")["turnNumber"]

    def guess(self):
        name = self.site.call("POST", "/api/games", {"code": pegs("rgby")})["id"]
        for _ in range(10):
            self.site.call("POST", f"/api/games/{name}/guess", WRONG)
            self.guesses[name] += 1

    def move(self):
        game = self.site.call("POST", "/games", {"name": "crash"})["id"]
        self.site.call("POST", f"/games/{game}/players/0/take-camels")
        self.moved.append(game)

    def check(self):
        turn = self.site.call("GET", "/worlds/default")["turnNumber"]
        assert turn in (self.turn, self.turn + 1)
        self.turn = turn
        cast = self.site.call("GET", "/characters")
        waves = Counter((int(one["name"].split("-")[0]), one["bankBalance"], one["reputationScore"]) for one in cast)
        whole = {(turn - age, 1000 - 100 * age, 75 - 6 * age): WAVE for age in range(min(turn, 10))}
        assert waves == whole
        for name, count in self.guesses.items():
            assert len(self.site.call("GET", f"/api/games/{name}")["guesses"]) in (count, count + 1)
        for game in self.moved:
            assert self.site.call("GET", f"/games/{game}")["currentPlayerIndex"] == 1
            assert len(self.site.call("GET", f"/games/{game}/history")) == 1


def until_the_server_dies(action):
    def repeat():
        with suppress(requests.RequestException):
            while True:
                action()

    return repeat


def test_every_acknowledged_write_survives_a_kill_and_no_turn_is_half_played(site):
    players = Players(site)

    def kill_in_mid_write():
        turn, moves = players.turn, len(players.moved)
        try:
            wait_for(lambda: players.turn > turn and len(players.moved) > moves and players.guesses)
            time.sleep(random.uniform(0, 0.3))
        finally:
            site.kill()

    site.start()
    for _ in range(6):
        at_once([*map(until_the_server_dies, [players.play_a_turn, players.guess, players.move]), kill_in_mid_write])
        site.start()
        players.check()


def assert_busy(answer):
    assert (answer.status_code, answer.json()["error"]) == (503, "BUSY")
    assert int(answer.headers["Retry-After"]) > 0


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files through prlimit")
def test_a_full_disk_gives_503_and_the_server_recovers_by_itself():
    def allow_bytes(limit):
        for children in Path(f"/proc/{site.process.pid}/task").glob("*/children"):
            for worker in children.read_text().split():
                resource.prlimit(int(worker), resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))

    with new_server(workers=2, DATABASE_URL="") as site:
        site.call("POST", "/api/games", {"id": "g", "code": pegs("rgby")})
        allow_bytes(0)
        for path in ["/api/games/g/guess", "/turn"] * 4:
            assert_busy(site.request("POST", path, WRONG))
        allow_bytes(resource.RLIM_INFINITY)
        assert len(site.call("POST", "/api/games/g/guess", WRONG)["guesses"]) == 1
        assert site.call("POST", "/turn") == {"turnNumber": 1}


@pytest.mark.skipif(not postgres.find_programs(), reason="needs PostgreSQL's server programs")
def test_a_database_that_goes_away_gives_503_and_the_server_recovers_by_itself():
    with postgres.throwaway_postgres() as database, new_server(workers=2, DATABASE_URL=database.url) as site:
        site.call("POST", "/turn")
        at_once([lambda: site.call("GET", "/health")] * 16)  # so that many threads hold a connection
        database.stop()
        assert_busy(site.request("GET", "/health"))
        assert_busy(site.request("POST", "/turn"))
        assert_busy(site.request("GET", "/games", headers={"Authorization": "Token any"}))
        for page in ("/mastermind/", "/admin/"):
            answer = site.request("GET", page, headers={"Cookie": "sessionid=" + "s" * 32})
            assert (answer.status_code, "out of reach" in answer.text) == (503, True)
        database.start()
        assert at_once([lambda: site.call("GET", "/health")] * 16) == [{"health": "ok"}] * 16
        assert site.call("POST", "/turn") == {"turnNumber": 2}
        assert "Traceback" not in site.log
