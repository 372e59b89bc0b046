import logging

import pytest
from django.test import Client

from club.services import teams
from core.hosting.wsgi import log_request
from core.models import StoredAnswer
from tests.api import Api

BOB = {"name": "Bob", "type": "hamster", "salary": 100}


@pytest.fixture(params=["open", "protected"])
def red(request, db, settings):
    settings.LUDOTHEQUE_ACCESS = request.param
    return teams.create_team(name="Red", ruleset="career")


def test_the_bare_routes_address_the_teams_world(api, red):
    blue = teams.create_team(name="Blue", ruleset="classic")
    api.call(200, "POST", f"{red.address}/characters/", BOB)
    assert api.call(200, "POST", f"{red.address}//turn") == {"turnNumber": 1}
    assert api.call(200, "GET", f"{red.address}/characters/Bob")["name"] == "Bob"
    assert api.call(200, "GET", f"{red.address}/movies") == []
    assert api.call(200, "GET", f"{red.address}/health") == {"health": "ok"}
    assert api.call(200, "GET", f"{red.address}/games") == []
    assert api.call(200, "GET", f"{blue.address}/characters") == []
    api.refused(404, "NOT_IN_RULESET", "GET", f"{blue.address}/movies")
    for team in (red, blue):
        team.refresh_from_db()
    assert (bool(red.last_active), blue.last_active) == (True, None)


def test_a_key_opens_nothing_else(api, red):
    for path in ("", "/", "/worlds", "/worlds/default/queue", "/api/games", "/game-manager", "/rongeurs/", "/admin/"):
        assert "team’s address" in api.refused(404, "NOT_FOUND", "GET", red.address + path)


def test_a_wrong_or_replaced_key_is_refused_where_a_web_client_can_read_it(api, red):
    teams.replace_key(slug="red")
    for address in (red.address, "/t/nonsense"):
        answer = api.request("POST", f"{address}/turn", headers={"Origin": "http://localhost:4200"})
        assert (answer.status_code, answer.json()["error"]) == (403, "UNKNOWN_TEAM_KEY")
        assert answer["Access-Control-Allow-Origin"] == "http://localhost:4200"


def test_a_session_in_the_same_browser_changes_nothing(red, account):
    api = Api()
    api.client.force_login(account("ada"), "django.contrib.auth.backends.ModelBackend")
    api.call(200, "POST", f"{red.address}/turn")


def test_each_team_has_its_own_idempotency_keys(api, red):
    blue, once = teams.create_team(name="Blue"), {"Idempotency-Key": "one"}
    api.call(200, "POST", f"{blue.address}/turn")
    played = [api.call(200, "POST", f"{team.address}/turn", headers=once) for team in (red, blue, red)]
    assert [each["turnNumber"] for each in played] == [1, 2, 1]
    assert red.key not in str(list(StoredAnswer.objects.values()))


def test_the_key_stays_out_of_the_log(red, caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    for path in ("{}/turn", "{}turn", "/{}/nothing", "/api{}/turn", "{}"):
        log_request({"PATH_INFO": path.format(red.address), "REQUEST_METHOD": "GET"}, 200, 0)
    monkeypatch.setattr("rongeurs.services.turns.play", lambda **arguments: 1 / 0)
    assert Client(raise_request_exception=False).post(f"{red.address}/turn").status_code == 500
    assert "GET /t/-/turn 200" in caplog.text
    assert "ZeroDivisionError" in caplog.text
    assert red.key not in caplog.text
