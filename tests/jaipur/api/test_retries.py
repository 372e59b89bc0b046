"""Polling with tags, retrying with keys, and what the busiest routes cost."""

import pytest

from core.models import StoredAnswer
from jaipur.models import Game, Move
from tests.jaipur.games import start

KEY = {"Idempotency-Key": "k"}


@pytest.mark.parametrize("route", ["", "/history", "/players/0", "/players/1/moves"])
def test_a_poll_is_304_in_one_query_until_someone_moves(api, route, django_assert_num_queries):
    game, (seat, other) = start(api, private=True)
    token = other if "/1/" in route else seat
    headers = token | {"If-None-Match": api.request("GET", game + route, headers=token)["ETag"]}
    with django_assert_num_queries(1):
        api.call(304, "GET", game + route, headers=headers)
    api.call(200, "POST", f"{game}/players/0/take-camels", headers=seat)
    api.call(200, "GET", game + route, headers=headers)


def test_a_view_takes_one_query_and_a_move_four(api, django_assert_num_queries):
    game, _ = start(api)
    with django_assert_num_queries(1):
        api.call(200, "GET", f"{game}/players/0")
    with django_assert_num_queries(4 + 2):  # Two are the savepoint that stands for its transaction.
        api.call(200, "POST", f"{game}/players/0/take-camels")
    with django_assert_num_queries(2):
        api.call(200, "GET", f"{game}/history")
    with django_assert_num_queries(1):
        api.call(200, "GET", "/games")


def test_if_match_is_checked_before_the_rules(api):
    game, _ = start(api)
    first = {"If-Match": api.request("GET", f"{game}/players/0")["ETag"]}
    answer = api.request("POST", f"{game}/players/0/take-camels", headers=first)
    assert answer["ETag"] == api.request("GET", f"{game}/players/0")["ETag"] != first["If-Match"]
    api.refused(412, "STALE_VERSION", "POST", f"{game}/players/0/take-camels", headers=first)
    api.refused(412, "STALE_VERSION", "POST", f"{game}/players/1/resign", headers=first)
    api.call(200, "POST", f"{game}/players/1/resign", headers={"If-Match": answer["ETag"]})


def test_a_repeated_move_gets_the_first_answer_and_has_no_effect(api):
    game, _ = start(api)
    first, again = (api.request("POST", f"{game}/players/0/take-camels", headers=KEY) for _ in range(2))
    assert (again.status_code, again.json(), again["ETag"]) == (200, first.json(), first["ETag"])
    assert Move.objects.count() == 1
    api.refused(422, "IDEMPOTENCY_KEY_REUSED", "POST", f"{game}/players/0/resign", headers=KEY)


def test_keys_are_scoped_by_seat_and_a_refusal_does_not_use_one_up(api):
    game, _ = start(api)
    api.refused(400, "NOT_YOUR_TURN", "POST", f"{game}/players/1/take-camels", headers=KEY)
    api.call(200, "POST", f"{game}/players/0/take-camels", headers=KEY)
    assert api.call(200, "POST", f"{game}/players/1/resign", headers=KEY)["winnerIndex"] == 0


def test_a_stored_answer_is_given_only_with_the_seats_token(api):
    game, (seat, other) = start(api, private=True)
    api.call(200, "POST", f"{game}/players/0/take-camels", headers=KEY | seat)
    for token in ({}, other):
        api.refused(403, "SEAT_TOKEN_REQUIRED", "POST", f"{game}/players/0/take-camels", headers=KEY | token)


@pytest.mark.parametrize(("private", "games", "answers"), [(False, 1, 1), (True, 2, 0)])
def test_only_an_open_game_is_created_once_a_key(api, private, games, answers):
    for _ in range(2):
        api.call(201, "POST", "/games", {"name": "x", "private": private}, KEY)
    assert (Game.objects.count(), StoredAnswer.objects.count()) == (games, answers)
