"""Limits on two real servers that share a database, one of them with two workers."""

import time
from contextlib import ExitStack
from functools import partial

import pytest

from tests.hosting.crowd import at_once, statuses
from tests.hosting.logins import log_in
from tests.hosting.wire import begin_waiting, wait_until_held
from tests.mastermind.pegs import pegs
from tests.servers import new_server

LIMITS = {"REQUESTS": 40, "GAMES": 5, "PASSWORDS": 1}


@pytest.fixture(scope="module")
def pair():
    settings = {f"LUDOTHEQUE_MAX_{name}": str(most) for name, most in LIMITS.items()}
    settings["LUDOTHEQUE_ACCESS"] = "protected"
    with ExitStack() as stack:
        first = stack.enter_context(new_server(workers=2, **settings))
        url = first.environment.get("DATABASE_URL", f"sqlite:///{first.data}/ludotheque.sqlite3")
        second = stack.enter_context(new_server(start=False, DATABASE_URL=url, **settings))
        second.start("--no-work")
        yield first, second


@pytest.fixture(scope="module")
def accounts(pair):
    lines = pair[0].manage("add_users", *(f"user{number}" for number in range(12))).stdout.splitlines()
    return iter({"Authorization": f"Token {line.split()[2]}"} for line in lines)


def within_one_minute(attempt):
    """Allowances start again with each minute of the clock, so an attempt that spans two says nothing."""
    for _ in range(3):
        minute, result = time.time() // 60, attempt()
        if time.time() // 60 == minute:
            return result
    pytest.fail("no attempt fitted in a minute")


def test_all_workers_together_admit_exactly_the_limit(pair, accounts):
    def read():
        headers = next(accounts)
        return statuses(at_once([partial(site.request, "GET", "/api/games", headers=headers) for site in pair] * 30))

    assert within_one_minute(read) == {200: 40, 429: 20}


def test_racing_creations_fill_a_quota_exactly(pair, accounts):
    headers = next(accounts)
    answers = at_once([partial(site.request, "POST", "/api/games", headers=headers) for site in pair] * 10)
    assert statuses(answers) == {201: 5, 429: 15}


def test_a_request_that_is_run_again_counts_once(pair, accounts):
    first, second = pair
    assert log_in(first, first.admin_password, {}).status_code == 302  # This one changes lanes.

    def wait():
        ada, bob = next(accounts), next(accounts)
        board = f"/api/games/{first.call('POST', '/api/games', {'code': pegs('rgby')}, headers=bob)['id']}"
        reader = begin_waiting(first, board, **ada)
        wait_until_held(first, board, **bob)
        others = statuses(second.request("GET", board, headers=ada) for _ in range(39))
        second.call("POST", f"{board}/guess", {"guess": pegs("rrrr")}, headers=bob)
        return others, reader.read().status

    assert within_one_minute(wait) == ({200: 38, 429: 1}, 200)
