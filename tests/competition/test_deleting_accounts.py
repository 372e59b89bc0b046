"""Staff delete an account while one of its games is being written. On PostgreSQL, the two could deadlock."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.contrib.auth.models import User
from django.db import connection

from club.models import Challenge, Player, Tournament
from club.services import challenges, tournaments
from core.accounts.users import delete_accounts
from core.db.transactions import write_transaction
from jaipur.models import Game
from tests.competition.playing import get_seat, list_tables, open_tournament, read_ladder, start_tournament
from tests.servers import wait_for
from tests.work import do_due_work

pytestmark = pytest.mark.django_db(transaction=True)


def is_anyone_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND locktype = 'transactionid'")
        return cursor.fetchone()


@pytest.fixture
def deleting(admin_client):
    """The block is a transaction that holds the lock on `rows`, and that the deletion of Ada is waiting for."""

    def delete(key):
        try:
            return admin_client.post(f"/admin/auth/user/{key}/delete/", {"post": "yes"}).status_code
        finally:
            connection.close()

    @contextmanager
    def race(*rows):
        with ThreadPoolExecutor(1) as thread:
            with write_transaction():
                for each in rows:
                    list(each.objects.select_for_update())
                deletion = thread.submit(delete, User.objects.get(username="ada").pk)
                if connection.vendor == "postgresql":
                    wait_for(is_anyone_waiting)
                yield
            assert deletion.result() == 302
        assert not User.objects.filter(username="ada").exists()

    return race


def test_as_its_rated_game_ends(people, deleting):
    ada, bob = people("ada", "bob")
    address = start_tournament(ada, [ada, bob], gamesPerPair=1)
    seat, gone = get_seat(bob), f"(deleted {Player.objects.get(account__username='ada').pk})"
    with deleting(Game, Tournament):
        bob.call(200, "POST", f"{seat}/resign")
    assert [(each["name"], each["points"]) for each in bob.call(200, "GET", address)["standings"]] == [
        (gone, 1),
        ("bob", 0),
    ]
    assert [rung["games"] for rung in read_ladder(bob).values()] == [1, 1]


def test_as_its_next_game_starts(people, deleting):
    ada, bob = people("ada", "bob")
    start_tournament(ada, [ada, bob])
    bob.call(200, "POST", f"{get_seat(bob)}/resign")
    with deleting(Tournament):
        do_due_work()
    assert len(list_tables(bob)) == 1


def test_as_a_game_that_it_made_ends(people, api, deleting):
    (ada,) = people("ada")
    game = ada.call(201, "POST", "/games", {"name": "Friday", "private": True})
    with deleting(Game):
        view = api.call(200, "POST", f"/games/{game['id']}/players/1/resign", None, {"X-Seat-Token": game["seats"][1]})
    assert view["winnerIndex"] == 0


@pytest.fixture
def just_deleted(monkeypatch):
    """Ada is deleted after the next request has been let in, as its transaction is about to begin."""

    def begin():
        delete_accounts(User.objects.filter(username="ada").values_list("pk", flat=True))
        return write_transaction()

    return lambda: [monkeypatch.setattr(module, "write_transaction", begin) for module in (challenges, tournaments)]


@pytest.mark.parametrize("act", ["accept", "challenge", "join", "be accepted", "be challenged"])
def test_just_before_it_would_be_seated(people, just_deleted, act):
    ada, bob = people("ada", "bob")
    of_ada, of_bob = (each.call(201, "POST", "/api/challenges", {"game": "jaipur"})["id"] for each in (ada, bob))
    person, status, code, path, body = {
        "accept": (ada, 401, "AUTHENTICATION_REQUIRED", f"/api/challenges/{of_bob}/accept", None),
        "challenge": (ada, 401, "AUTHENTICATION_REQUIRED", "/api/challenges", {"game": "jaipur", "bot": "easy"}),
        "join": (ada, 401, "AUTHENTICATION_REQUIRED", f"{open_tournament(bob, [])}/join", None),
        "be accepted": (bob, 404, "CHALLENGE_NOT_FOUND", f"/api/challenges/{of_ada}/accept", None),
        "be challenged": (bob, 404, "ACCOUNT_NOT_FOUND", "/api/challenges", {"game": "jaipur", "opponent": "ada"}),
    }[act]
    just_deleted()
    person.refused(status, code, "POST", path, body)


@pytest.mark.parametrize("ada_accepts", [True, False])
def test_as_a_challenge_is_accepted(people, deleting, ada_accepts):
    ada, bob = people("ada", "bob")
    maker, taker = (bob, ada) if ada_accepts else (ada, bob)
    challenge = maker.call(
        201, "POST", "/api/challenges", {"game": "jaipur"} | ({"opponent": "ada"} if ada_accepts else {})
    )
    with deleting(Challenge):
        taker.call(200, "POST", f"/api/challenges/{challenge['id']}/accept")
    assert len(list_tables(bob)) == 1
