"""Races and a kill, on the real server. The tests share it, and each has accounts of its own."""

import time
from datetime import datetime
from functools import partial

import pytest

from tests.hosting.crowd import at_once, statuses
from tests.servers import new_server, wait_for

ADD_ACCOUNTS = """
from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token
for number in range(13):
    print(Token.objects.create(user=User.objects.create_user(f"p{number}")).key)
"""


@pytest.fixture(scope="module")
def server():
    with new_server(workers=2) as running:
        yield running


@pytest.fixture(scope="module")
def accounts(server):
    tokens = server.manage("shell", "-v", 0, "-c", ADD_ACCOUNTS).stdout.split()
    return [{"Authorization": f"Token {token}"} for token in tokens]


def list_seats(server, account):
    return [table["path"] for table in server.call("GET", "/api/me/tables", headers=account)]


def count_rated_games(server, numbers):
    ladder = {rung["name"]: rung["games"] for rung in server.call("GET", "/api/ratings/jaipur")}
    return [ladder[f"p{number}"] for number in numbers]


def start_tournament(server, entrants, **options):
    created = server.call("POST", "/api/tournaments", {"name": "Cup", "game": "jaipur", **options})
    address = f"/api/tournaments/{created['id']}"
    at_once([partial(server.call, "POST", f"{address}/join", headers=each) for each in entrants])
    server.call("POST", f"{address}/start")
    return address


def resign_everywhere(server, entrants):
    """Both players of every game resign at once."""
    seats = [(each, seat) for each in entrants for seat in list_seats(server, each)]
    resignations = [partial(server.request, "POST", f"{seat}/resign", headers=each) for each, seat in seats]
    assert set(statuses(at_once(resignations) if seats else [])) <= {200, 400}


def finish_tournament(server, address, entrants):
    def is_finished():
        resign_everywhere(server, entrants)
        return server.call("GET", address)["status"] == "finished"

    wait_for(is_finished)
    return server.call("GET", address)


def test_a_move_that_races_its_deadline_has_one_outcome(server):
    def race(offset):
        game = f"/games/{server.call('POST', '/games', {'name': 'x', 'moveSeconds': 1})['id']}"
        deadline = server.call("GET", game).get("deadline")
        time.sleep(max(datetime.fromisoformat(deadline).timestamp() + offset - time.time(), 0) if deadline else 0)
        status = server.request("POST", f"{game}/players/0/take-camels").status_code
        at_first = server.call("GET", game).get("winnerIndex")
        result = wait_for(lambda: (view := server.call("GET", game)).get("result") and view)
        assert (result["result"]["reason"], at_first if status == 400 else 1) == ("time", 1)
        return status, len(server.call("GET", f"{game}/history")), result["winnerIndex"]

    outcomes = at_once([partial(race, offset) for offset in (-0.5, -0.1, -0.02, -0.01, -0.005, 0, 0.01, 0.2, 0.5)])
    assert set(outcomes) <= {(200, 1, 0), (400, 0, 1)}


def test_many_who_accept_at_once_make_one_game(server, accounts):
    challenger, *others = accounts[:5]
    address = f"/api/challenges/{server.call('POST', '/api/challenges', {'game': 'jaipur'}, headers=challenger)['id']}"
    answers = at_once([partial(server.request, "POST", f"{address}/accept", headers=each) for each in others])
    assert statuses(answers) == {200: 1, 409: 3}
    assert sorted(len(list_seats(server, each)) for each in accounts[:5]) == [0, 0, 0, 1, 1]


def test_results_that_come_at_once_are_each_counted_once(server, accounts):
    """The same players meet in two tournaments, in either order of seats, so their rows are wanted from all sides."""
    entrants = accounts[5:9]
    addresses = [start_tournament(server, each, moveSeconds=600) for each in (entrants, entrants[::-1])]
    for address in addresses:
        assert [each["played"] for each in finish_tournament(server, address, entrants)["standings"]] == [6] * 4
    assert count_rated_games(server, range(5, 9)) == [12] * 4
    assert "deadlock" not in server.log


def test_a_tournament_goes_on_through_a_kill_and_nobody_loses_on_time(server, accounts):
    entrants = accounts[9:13]
    address = start_tournament(server, entrants, gamesPerPair=1, moveSeconds=4)
    # One game goes on, and one has just ended, so that `work` is starting the next as the kill comes.
    server.call("POST", f"{list_seats(server, entrants[0])[0]}/resign", headers=entrants[0])
    server.kill()
    # Meanwhile `work` runs alone, as it may on another machine.
    with server.spawn("work") as work:
        try:
            time.sleep(4.5)
            server.start()
            view = finish_tournament(server, address, entrants)
        finally:
            work.kill()
    assert [server.call("GET", game["path"])["result"]["reason"] for game in view["games"]] == ["resigned"] * 6
    assert (sum(each["points"] for each in view["standings"]), count_rated_games(server, range(9, 13))) == (6, [3] * 4)
    assert "Traceback" not in server.log


def test_clocks_run_out_under_runserver():
    with new_server() as site:
        site.kill()
        site.launch(command=["runserver", site.port, "--noreload"])
        site.wait_until_ready()
        game = site.call("POST", "/games", {"name": "x", "moveSeconds": 1})
        # The list reads no game, so only the server's own thread can end this one.
        wait_for(lambda: site.call("GET", "/games?status=finished") == [game])
