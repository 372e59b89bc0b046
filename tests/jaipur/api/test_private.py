"""Private seats, and protected access."""

import pytest

from jaipur.models import Game
from jaipur.rules import Action
from tests.jaipur.games import start

SEAT_ROUTES = [*(("GET", path) for path in ("", "/moves", "/hint")), *(("POST", f"/{action}") for action in Action)]
GAME_ROUTES = [("GET", ""), ("GET", "/history"), ("GET", "/replay"), ("DELETE", "")]


def test_only_hashes_are_stored_and_a_bot_has_no_token(api):
    answer = api.request("POST", "/games", {"name": "x", "private": True})
    tokens = answer.json()["seats"]
    assert len(set(tokens)) == 2
    assert answer["Cache-Control"] == "no-store"
    assert not any(token in str(list(Game.objects.values())) for token in tokens)
    against_a_bot = api.call(201, "POST", "/games", {"name": "x", "private": True, "opponent": "easy", "botSeat": 0})
    assert [token is None for token in against_a_bot["seats"]] == [True, False]


def test_a_seat_needs_its_own_token_and_the_game_either(api):
    game, (seat, other) = start(api, private=True)
    _, (foreign, _) = start(api, private=True)
    wrong = [{}, foreign, {"X-Seat-Token": Game.objects.earliest("id").token_hash_0}, {"X-Seat-Token": "é"}]
    for method, path in SEAT_ROUTES:
        for headers in [*wrong, other]:
            api.refused(403, "SEAT_TOKEN_REQUIRED", method, f"{game}/players/0{path}", b"{", headers)
    for method, path in GAME_ROUTES:
        for headers in wrong:
            api.refused(403, "SEAT_TOKEN_REQUIRED", method, game + path, headers=headers)
    api.call(200, "POST", f"{game}/players/0/resign", headers=seat)
    for method, path in GAME_ROUTES:
        api.call(200, method, game + path, headers=other)


@pytest.mark.parametrize("private", [False, True])
def test_the_seat_of_a_bot_is_closed_to_everyone(api, private):
    game, (seat, _) = start(api, opponent="easy", private=private)
    for method, path in SEAT_ROUTES:
        api.refused(403, "BOT_SEAT", method, f"{game}/players/1{path}", headers=seat)


@pytest.mark.usefixtures("protected")
def test_under_protected_access_a_token_opens_its_seat_and_nothing_else(api, api_of):
    ada = api_of("ada")
    game, (_, guest) = start(ada, private=True)
    open_game, _ = start(ada)
    api.call(200, "GET", f"{game}/players/1", headers=guest)
    api.call(200, "POST", f"{game}/players/1/resign", headers=guest)
    api.call(200, "GET", f"{game}/replay", headers=guest)
    for path in ("/games", f"{game}/players/0", open_game, f"{open_game}/players/1"):
        api.refused(401, "AUTHENTICATION_REQUIRED", "GET", path, headers=guest)
    api.refused(403, "NOT_OWNER", "DELETE", game, headers=guest)


@pytest.mark.usefixtures("protected")
def test_only_its_creator_or_staff_deletes_a_game_and_an_account_opens_only_its_own_seat(api_of):
    ada, bob, staff = api_of("ada"), api_of("bob"), api_of("sam", staff=True)
    for deleter in (ada, staff):
        game, _ = start(ada)
        bob.call(200, "POST", f"{game}/players/0/take-camels")
        bob.refused(403, "NOT_OWNER", "DELETE", game)
        deleter.call(200, "DELETE", game)
    game, _ = start(ada, private=True)
    ada.call(200, "GET", f"{game}/players/0")
    for account, seat in [(ada, 1), (staff, 0), (staff, 1)]:
        account.refused(403, "SEAT_TOKEN_REQUIRED", "GET", f"{game}/players/{seat}")
