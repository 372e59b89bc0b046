"""How often someone may ask."""

from datetime import timedelta
from unittest import mock

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db import OperationalError, connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from drf_spectacular.generators import SchemaGenerator

from club.services import links, teams
from core.accounts.callers import OPERATOR
from core.db.transactions import write_transaction
from core.hosting import environment
from core.plain import limits
from core.quotas import ledger
from core.quotas.allowances import Allowances
from tests.hosting.crowd import at_once
from tests.mastermind.pegs import pegs

GAME = "/api/games/test"
GUESS = {"guess": pegs("rrrr")}


def ask(api, times, method="GET", path=GAME, body=None):
    return [api.request(method, path, body).status_code for _ in range(times)]


def test_an_account_is_told_its_limit_and_when_to_come_back(limit, clock, api_of):
    limit(REQUESTS=3)
    ada = api_of("ada")
    assert ask(ada, 4) == [200, 200, 200, 429]
    assert ada.request("POST", f"{GAME}/guess", GUESS)["Retry-After"] == "45"
    assert ada.refused(429, "RATE_LIMITED", "GET", GAME) == (
        "An account or a team may make 3 requests a minute. Try again in 45 seconds."
    )
    assert ada.refused(429, "RATE_LIMITED", "GET", GAME, headers={"Accept-Language": "fr"}) == (
        "Un compte ou une équipe peut faire 3 requêtes par minute. Réessayez dans 45 secondes."
    )
    clock.now += 44
    assert ask(ada, 1) == [429]
    clock.now += 1
    assert ada.call(200, "GET", GAME)["status"] == "playing"


def test_those_who_share_an_address_have_their_own_allowances_and_staff_need_none(limit, api, api_of):
    limit(REQUESTS=2, GUEST_REQUESTS=1)
    assert ask(api, 2) == [401, 429]
    for name in ("ada", "bob"):
        assert ask(api_of(name), 3) == [200, 200, 429]
        assert ask(api, 3, path=f"{teams.create_team(name=name).address}/turns") == [200, 200, 429]
    assert ask(api_of("teacher", staff=True), 3) == [200] * 3


def test_pages_share_the_allowance_of_the_token_and_one_can_still_log_out(limit, api_of, client):
    limit(REQUESTS=2)
    ask(api_of("ada"), 1)
    client.force_login(User.objects.get(), "django.contrib.auth.backends.ModelBackend")
    assert client.get("/mastermind/").status_code == 200
    page = client.get("/mastermind/")
    assert (page.status_code, page["Retry-After"], page["Content-Type"][:9]) == (429, "45", "text/html")
    assert "2 requests a minute" in page.text
    assert client.get("/mastermind/", headers={"HX-Request": "true"}).json()["error"] == "RATE_LIMITED"
    assert [client.get(path).status_code for path in ("/health", "/language/fr.js")] == [200, 200]
    assert client.post("/logout/").status_code == 302


def test_a_guest_is_counted_by_an_address_that_it_cannot_choose(limit, settings, api_of, client):
    game = api_of("ada").call(201, "POST", "/games", {"name": "x", "private": True})
    limit(GUEST_REQUESTS=1)
    settings.LUDOTHEQUE_HTTPS = True

    def read(forwarded):
        headers = {"X-Seat-Token": game["seats"][1], "X-Forwarded-For": forwarded}
        return client.get(f"/games/{game['id']}/players/1", headers=headers).status_code

    assert [*map(read, ["192.0.2.1", "192.0.2.2, 192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"])] == [200, 429, 429, 200]
    assert [*map(read, ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"])] == [200, 429, 200]


def test_past_the_days_writes_a_game_goes_on_slowly_and_reading_and_deleting_are_free(limit, clock, api_of):
    limit(WRITES=4, SLOW_WRITES=1)
    ada = api_of("ada")
    ada.call(201, "POST", "/api/games", {"id": "g", "code": pegs("rgby"), "padding": "x" * 25_000})
    assert ask(ada, 3, "POST", "/api/games/g/guess", GUESS) == [201, 201, 429]
    assert "leaves 1 a minute" in ada.refused(429, "RATE_LIMITED", "POST", "/api/games/g/guess", GUESS)
    clock.now += 60
    assert ada.call(201, "POST", "/api/games/g/guess", {"guess": pegs("rgby")})["status"] == "won"
    ada.call(200, "GET", "/api/games/g")
    ada.call(204, "DELETE", "/api/games/g")
    clock.now += 86_400
    assert ask(ada, 6, "POST", "/api/games") == [201] * 5 + [429]


def test_a_body_that_outweighs_a_whole_allowance_is_served_after_the_wait_and_takes_it_all(limit, clock, api_of):
    limit(WRITES=1, SLOW_WRITES=2)
    ada, large = api_of("ada"), {"padding": "x" * 50_000}
    assert ask(ada, 2, "POST", "/api/games") == [201, 201]
    clock.now += int(ada.request("POST", "/api/games", large)["Retry-After"])
    ada.call(201, "POST", "/api/games", large)
    assert ask(ada, 1, "POST", "/api/games") == [429]


def test_an_address_sends_only_so_many_passwords_whatever_the_names(limit, client):
    limit(PASSWORDS=2)
    tries = [("/login/", "a"), ("/admin/login/", "b"), ("/login/", "c"), ("/admin/login/", "d")]
    answers = [client.post(path, {"username": name, "password": "x"}) for path, name in tries]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 429]
    assert "2 passwords a minute" in answers[-1].text
    assert client.get("/login/").status_code == 200


def test_a_new_account_does_not_renew_its_addresss_sign_ups(limit, client):
    limit(SIGN_UPS=1)
    path = f"/sign-up/?key={links.create_sign_up_link(caller=OPERATOR).key}"
    form = {"password1": "a long test password", "password2": "a long test password"}
    assert [client.post(path, form | {"username": name}).status_code for name in ("ada", "bob")] == [302, 429]
    assert User.objects.count() == 1


def test_the_lockout_says_how_long_it_still_lasts(db, client):
    def log_in():
        return client.post("/login/", {"username": "Ada", "password": "x"}, headers={"Accept": "application/json"})

    for _ in range(limits.FAILED_LOGINS):
        answer = log_in()
    assert 840 < int(answer["Retry-After"]) <= 900
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=10))
    answer = log_in()
    assert 240 < int(answer["Retry-After"]) <= 300
    assert answer.json() == {
        "error": "LOCKED_OUT",
        "description": "This name is locked out here after 5 failed attempts. Try again in 5 minutes.",
    }


def test_open_access_counts_nothing(limit, settings, api, api_of):
    limit(**dict.fromkeys(settings.LUDOTHEQUE_MAX, 1))
    settings.LUDOTHEQUE_ACCESS = "open"
    with mock.patch.object(ledger, "add") as add, CaptureQueriesContext(connection) as queries:
        for caller in (api, api_of("ada")):
            assert ask(caller, 3, "POST", "/api/games") == [201] * 3
        assert {Client().post("/login/", {"username": "a", "password": "x"}).status_code for _ in range(2)} == {200}
    assert not add.called
    assert not [query for query in queries if "COUNT" in query["sql"] and "mastermind" in query["sql"]]


def test_a_read_pays_no_query_and_a_refusal_no_write(limit, api_of, django_assert_num_queries):
    limit(REQUESTS=100_000, GUEST_REQUESTS=1)
    ada = api_of("ada")
    with mock.patch.object(ledger, "add", wraps=ledger.add) as add:
        ask(ada, 1)
        with django_assert_num_queries(3):  # These read the token, the account and the game.
            ask(ada, 1)
        assert [Client().get(GAME).status_code for _ in range(4)] == [401, 429, 429, 429]
    assert add.call_count == 2


@pytest.mark.parametrize("most", [1, 7, 399, 1_001, 100_000])
def test_workers_never_admit_more_than_the_limit_and_strand_a_lease_each_at_most(db, clock, most):
    def spend(worker):
        return worker.spend(f"test {most}", 1, most=most, now=clock.now, ends=clock.now + 45)

    *idle, busy = (Allowances() for _ in range(4))
    with mock.patch.object(ledger, "add", wraps=ledger.add) as add:
        admitted = sum(map(spend, idle)) + sum(spend(busy) for _ in range(most + 10))
    assert most - 3 * (most // 200) <= admitted <= most
    assert add.call_count <= 400 + 4
    assert admitted + sum(spend(worker) for worker in idle for _ in range(500)) == most


def test_old_counts_are_forgotten(db, clock):
    worker = Allowances()
    for minute in (0, 3):
        worker.spend("test", 1, most=5, now=clock.now + 60 * minute, ends=clock.now + 60 * minute + 45)
    assert [ledger.add(clock.now + seconds, "test", 0) for seconds in (45, 225)] == [0, 1]
    assert len(worker._leases) == 1


@pytest.mark.django_db(transaction=True)
def test_a_lease_waits_for_no_writer(clock):
    def lease():
        try:
            return ledger.add(clock.now, "test", 1)
        finally:
            connection.close()

    with write_transaction():
        User.objects.create(username="ada")
        assert sorted(at_once([lease] * 8)) == list(range(8))


def test_reads_go_on_while_nothing_can_be_counted(limit, api_of, caplog):
    limit(REQUESTS=1)
    with mock.patch.object(ledger, "add", side_effect=OperationalError("the disk is full")):
        assert ask(api_of("ada"), 3) == [200] * 3
    assert "cannot be counted for now: the disk is full" in caplog.text


def test_the_schema_has_the_refusal_and_its_header():
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    for path, method in [("/api/games/{id}", "get"), ("/api/games", "post")]:
        answer = paths[path][method]["responses"]["429"]
        assert "Retry-After" in answer["headers"]
        assert "RATE_LIMITED" in answer["description"]
        assert ("QUOTA_EXCEEDED" in answer["description"]) == (method == "post")


@pytest.mark.parametrize(
    ("typed", "most"),
    [("", 9), (" 25 ", 25), ("100,000", 100_000), ("1\u202f200", 1200), ("None", None), ("off", None)],
)
def test_a_host_sets_a_limit_as_the_manual_writes_it(monkeypatch, typed, most):
    monkeypatch.setenv("LUDOTHEQUE_MAX_GAMES", typed)
    assert environment.read_maximums({"GAMES": 9}) == {"GAMES": most}


@pytest.mark.parametrize(("name", "typed"), [("GAMES", "0"), ("GAMES", "1,5"), ("GAMES", "10/s"), ("GAME", "5")])
def test_a_bad_limit_names_its_variable(monkeypatch, name, typed):
    monkeypatch.setenv(f"LUDOTHEQUE_MAX_{name}", typed)
    with pytest.raises(environment.SetupError, match=f"LUDOTHEQUE_MAX_{name} is"):
        environment.read_maximums({"GAMES": 9})
