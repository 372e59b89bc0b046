from unittest.mock import patch

import pytest
from django.core.management import call_command

from club.models import Challenge
from tests.competition.playing import list_tables
from tests.work import record_topics


def challenge(person, **options):
    return f"/api/challenges/{person.call(201, 'POST', '/api/challenges', {'game': 'jaipur', **options})['id']}"


def count(person):
    return {name: len(listed) for name, listed in person.call(200, "GET", "/api/challenges").items() if listed}


def test_a_challenge_is_accepted_by_its_addressee_alone_and_makes_one_game(people):
    ada, bob, eve = people("ada", "bob", "eve")
    address = challenge(ada, opponent=" Bob ", moveSeconds=30)
    assert [count(each) for each in (ada, bob, eve)] == [{"fromMe": 1}, {"toMe": 1}, {}]
    for action in ("accept", "decline"):
        eve.refused(403, "NOT_CHALLENGED", "POST", f"{address}/{action}")
    ada.refused(400, "OWN_CHALLENGE", "POST", f"{address}/accept")
    accepted = bob.call(200, "POST", f"{address}/accept")
    assert bob.call(200, "POST", f"{address}/accept") == accepted
    (mine,) = ada.call(200, "GET", "/api/challenges")["fromMe"]
    assert [[table["path"] for table in list_tables(each)] for each in (ada, bob)] == [
        [mine["path"]],
        [accepted["path"]],
    ]
    view = bob.call(200, "GET", accepted["path"])
    assert (view["moveSeconds"], view["hints"], view["rated"], "deadline" in view) == (30, False, True, True)
    ada.refused(409, "CHALLENGE_ANSWERED", "DELETE", address)
    bob.refused(409, "CHALLENGE_ANSWERED", "POST", f"{address}/decline")


def test_only_the_latest_answered_challenges_are_loaded(people, monkeypatch):
    monkeypatch.setattr("club.selectors.challenges._ANSWERED_SHOWN", 2)
    (ada,) = people("ada")
    made = [challenge(ada), *(challenge(ada, bot="easy") for _ in range(4))]
    with patch.object(Challenge, "from_db", wraps=Challenge.from_db) as load:
        listed = ada.call(200, "GET", "/api/challenges")["fromMe"]
    assert ([f"/api/challenges/{each['id']}" for each in listed], load.call_count) == ([made[0], *made[3:]], 3)


def test_an_opponent_is_found_however_their_name_is_typed(people):
    ada, zoe = people("ada", "Zoé")
    for typed in ("ZOÉ", "Zoe\N{COMBINING ACUTE ACCENT}", "\N{NO-BREAK SPACE}zoé "):
        challenge(ada, opponent=typed)
    assert count(zoe) == {"toMe": 3}


def test_an_open_challenge_goes_to_the_first_to_accept(people):
    ada, bob, eve = people("ada", "bob", "eve")
    address = challenge(ada)
    assert count(eve) == {"open": 1}
    eve.refused(403, "NOT_CHALLENGED", "POST", f"{address}/decline")
    assert bob.call(200, "POST", f"{address}/accept")["opponent"] == "bob"
    eve.refused(409, "CHALLENGE_ANSWERED", "POST", f"{address}/accept")
    assert count(eve) == {}


def test_a_challenge_can_be_declined_or_withdrawn_and_expires(people, time):
    ada, bob = people("ada", "bob")
    declined, withdrawn, expired = (challenge(ada, opponent="bob") for _ in range(3))
    bob.call(200, "POST", f"{declined}/decline")
    bob.refused(409, "CHALLENGE_ANSWERED", "POST", f"{declined}/accept")
    bob.refused(403, "NOT_OWNER", "DELETE", withdrawn)
    ada.call(200, "DELETE", withdrawn)
    assert [each["status"] for each in ada.call(200, "GET", "/api/challenges")["fromMe"]] == ["declined", "waiting"]
    time.pass_unserved(86_400)
    for address in (withdrawn, expired):
        bob.refused(404, "CHALLENGE_NOT_FOUND", "POST", f"{address}/accept")
    call_command("prune", "--older-than", "9", verbosity=0)
    assert not Challenge.objects.exists()


@pytest.mark.parametrize(
    ("status", "code", "options"),
    [
        (400, "OWN_CHALLENGE", {"opponent": "ADA"}),
        (404, "ACCOUNT_NOT_FOUND", {"opponent": "nobody"}),
        (400, "INVALID_OPTION", {"opponent": ""}),
        (400, "INVALID_OPTION", {"bot": "expert"}),
        (400, "INVALID_OPTION", {"bot": "easy", "opponent": "ada"}),
        (400, "INVALID_OPTION", {"game": "mastermind"}),
    ],
)
def test_a_bad_challenge_is_refused(people, status, code, options):
    people("ada")[0].refused(status, code, "POST", "/api/challenges", {"game": "jaipur", **options})
    assert not Challenge.objects.exists()


def test_a_retry_makes_no_second_challenge_and_a_flood_is_refused(people):
    (ada,) = people("ada")
    for _ in range(2):
        ada.call(201, "POST", "/api/challenges", {"game": "jaipur", "bot": "easy"}, {"Idempotency-Key": "k"})
    assert len(list_tables(ada)) == 1
    for _ in range(20):
        challenge(ada)
    ada.refused(409, "TOO_MANY_CHALLENGES", "POST", "/api/challenges", {"game": "jaipur"})


def test_a_caller_without_an_account_sees_open_challenges_and_makes_none(people, api):
    address = challenge(*people("ada"))
    assert count(api) == {"open": 1}
    api.refused(401, "AUTHENTICATION_REQUIRED", "POST", "/api/challenges", {"game": "jaipur"})
    api.refused(401, "AUTHENTICATION_REQUIRED", "POST", f"{address}/accept")


@pytest.mark.parametrize("options", [{}, {"opponent": "bob"}])
def test_one_read_waits_for_games_and_for_challenges(people, options):
    ada, bob = people("ada", "bob")
    path = "/api/me/tables?challenges=true"
    before = bob.request("GET", path)
    assert bob.request("GET", path, headers={"If-None-Match": before["ETag"]}).status_code == 304
    with record_topics() as topics:
        challenge(ada, **options)
    after = bob.request("GET", path, headers={"If-None-Match": before["ETag"]})
    assert (after.json(), bool(topics & after.wsgi_request.META["ludotheque.topics"])) == ([], True)
    assert before["Challenges-ETag"] != after["Challenges-ETag"] == bob.request("GET", "/api/challenges")["ETag"]


@pytest.mark.parametrize("game", ["jaipur", "skirmish"])
def test_a_games_name_calls_a_bot_what_the_pages_call_it(people, game):
    (ada,) = people("ada")
    ada.call(201, "POST", "/api/challenges", {"game": game, "bot": "easy"})
    (table,) = list_tables(ada)
    assert ada.call(200, "GET", table["path"])["name"] in ("ada – Easy bot", "Easy bot – ada")
