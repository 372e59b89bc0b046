"""`serve --ruleset` and `serve --temporary`, on the real server."""

import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.servers import new_server, one_line, wait_for

BOB = {"name": "Bob", "type": "hamster", "salary": 100}


def test_the_career_world_is_made_once_kept_and_leaves_the_others_alone(site):
    site.start("--ruleset", " Career")
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda _: site.call("GET", "/lawsuits"), range(8))) == [[]] * 8
    site.call("POST", "/worlds", {"slug": "career"})
    site.call("POST", "/worlds/default/turn")
    site.call("POST", "/reset")
    site.call("POST", "/characters", BOB)
    site.call("POST", "/movies", {"title": "Sawdust", "type": "B"})
    assert site.call("POST", "/turn") == {"turnNumber": 1}
    assert [movie["title"] for movie in site.call("GET", "/movies")] == ["Sawdust"]
    assert site.request("DELETE", "/worlds/default.career").json()["error"] == "DEFAULT_WORLD"
    assert site.request("POST", "/worlds", {"slug": "default.career"}).status_code == 400
    assert site.request("GET", "/rongeurs/worlds/default.career/movies/").status_code == 200
    site.stop()

    site.environment["LUDOTHEQUE_RULESET"] = "career"
    assert site.manage("advance_turn").stdout.startswith("Turn 2 of default.career:")
    site.start("--ruleset", "classic")
    assert [tuple(world.values()) for world in site.call("GET", "/worlds")] == [
        ("default", "classic", 1, 0),
        ("default.career", "career", 2, 1),
        ("career", "classic", 0, 0),
    ]
    for method, path in [("GET", "/movies"), ("POST", "/movies"), ("POST", "/actions"), ("GET", "/lawsuits/")]:
        answer = site.request(method, path)
        assert (answer.status_code, answer.json()["error"]) == (404, "NOT_IN_RULESET")
        assert "--ruleset career" in answer.json()["description"]
    assert site.request("DELETE", "/worlds/default.career").status_code == 204
    assert site.manage("advance_turn").stdout.startswith("Turn 1 of default.career:")


def test_an_unknown_rule_set_gets_one_line(site):
    site.environment["LUDOTHEQUE_RULESET"] = "movies"
    assert "it must be classic or career" in one_line(site.manage("advance_turn", check=False))


@pytest.fixture
def misconfigured(tmp_path):
    with new_server(start=False, workers=2, DATABASE_URL="not an address", TMPDIR=str(tmp_path)) as site:
        yield site


@pytest.mark.parametrize(("flag", "number"), [("--temporary", signal.SIGTERM), ("--temp", signal.SIGINT)])
def test_a_temporary_server_leaves_nothing(misconfigured, tmp_path, flag, number):
    site = misconfigured
    site.start(flag)
    site.call("POST", "/api/games", {"id": "first"})
    assert site.call("GET", "/api/games") == ["test", "first"]
    folder = Path(wait_for(lambda: re.search(r"Data folder: (\S+)", site.log))[1])
    assert folder.parent == tmp_path
    assert (folder / "ludotheque.sqlite3").exists()
    os.killpg(site.process.pid, number)
    # A worker that hangs would be killed only after a minute.
    assert site.process.wait(50) == 0
    assert list(tmp_path.iterdir()) == []
    assert not site.data.exists()


def test_a_temporary_server_that_is_stopped_while_it_starts_leaves_nothing(misconfigured, tmp_path):
    misconfigured.launch("--temporary")
    wait_for(lambda: list(tmp_path.glob("*/secret-key")))
    misconfigured.stop()
    assert list(tmp_path.iterdir()) == []
    assert "Traceback" not in misconfigured.log
