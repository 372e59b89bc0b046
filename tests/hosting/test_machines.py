"""Two servers on one database, and a server behind a proxy that ends TLS."""

from contextlib import ExitStack
from functools import partial

import pytest

from tests.hosting.crowd import at_once, statuses
from tests.hosting.logins import log_in, session_headers
from tests.servers import new_server, wait_for

KEY = "the same long key on every machine: 0123456789 abcdefghij"


@pytest.fixture(scope="module")
def pair():
    """Started at once on an empty database: PostgreSQL if this run has one, else one SQLite file."""
    with ExitStack() as stack:
        first = stack.enter_context(new_server(start=False, workers=2, LUDOTHEQUE_SECRET_KEY=KEY))
        url = first.environment.get("DATABASE_URL", f"sqlite:///{first.data}/ludotheque.sqlite3")
        second = stack.enter_context(new_server(start=False, workers=2, LUDOTHEQUE_SECRET_KEY=KEY, DATABASE_URL=url))
        for step in ("launch", "wait_until_ready"):
            for site in (first, second):
                getattr(site, step)()
        yield first, second


def test_starting_at_once_migrates_once_and_makes_one_admin(pair):
    assert sum(site.log.count("with the password") for site in pair) == 1
    assert [site.call("GET", "/api/games") for site in pair] == [["test"], ["test"]]


def test_turns_moves_tags_and_keys_are_shared(pair):
    first, second = pair
    turns = at_once([partial(site.call, "POST", "/turn") for site in pair] * 6)
    assert sorted(turn["turnNumber"] for turn in turns) == list(range(1, 13))
    games = [site.call("POST", "/games", {"name": "x"}, headers={"Idempotency-Key": "k"}) for site in pair]
    assert games[0] == games[1]
    seat = f"/games/{games[0]['id']}/players/0"
    assert statuses(at_once([partial(site.request, "POST", f"{seat}/take-camels") for site in pair] * 6)) == {
        200: 1,
        400: 11,
    }
    assert (
        second.request("GET", seat, headers={"If-None-Match": first.request("GET", seat).headers["ETag"]}).status_code
        == 304
    )


def test_a_private_seat_and_its_bot_work_from_either_server(pair):
    first, second = pair
    game = first.call("POST", "/games", {"name": "x", "private": True, "opponent": "easy"})
    seat, headers = f"/games/{game['id']}/players/0", {"X-Seat-Token": game["seats"][0]}
    second.call("POST", f"{seat}/take-camels", headers=headers)
    wait_for(lambda: all(site.call("GET", seat, headers=headers)["currentPlayerIndex"] == 0 for site in pair))
    assert len(first.call("GET", f"/games/{game['id']}/history", headers=headers)) == 2


def test_a_login_on_one_server_holds_on_the_other(pair):
    password = next(site.admin_password for site in pair if "with the password" in site.log)
    assert pair[1].request("GET", "/admin/", headers=session_headers(pair[0], password)).status_code == 200


def test_behind_a_tls_proxy_the_deploy_check_is_clean_and_logging_in_works():
    with new_server(LUDOTHEQUE_HOSTS="games.example", LUDOTHEQUE_HTTPS="1") as site:
        assert "no issues" in site.manage("check", "--deploy", "--fail-level", "WARNING").stdout
        assert (
            site.request("GET", "/", headers={"Host": "games.example"}).headers["Location"] == "https://games.example/"
        )
        proxy = {"Host": "games.example", "X-Forwarded-Proto": "https", "Origin": "https://games.example"}
        answer = log_in(site, site.admin_password, proxy)
        assert {cookie.name: cookie.secure for cookie in answer.cookies} == {"csrftoken": True, "sessionid": True}
        assert "max-age" in answer.headers["Strict-Transport-Security"]
