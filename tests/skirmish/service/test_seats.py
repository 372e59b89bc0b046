"""Private games: tokens, accounts, invitations, one screen, and rematches."""

from dataclasses import replace

import pytest
from django.test import Client

from club.models import Seat, Table
from club.selectors.games import find_rematch
from club.selectors.tables import find_access, list_invitations, list_seats
from club.services import seats
from club.services.games import join_rematch, reissue_token
from core.accounts.callers import OPERATOR
from core.plain.errors import Refusal
from mapeditor.models import Map
from skirmish.models import SLUG, Game
from skirmish.selectors.games import ChosenMap, get_game
from skirmish.services import turns
from skirmish.services.games import host_game
from tests.api import Api
from tests.skirmish.games import CROWD, CTF, DUEL, GAMES, load_game, start

RESIGN = {"action": "resign"}


def holding(token):
    return Api(**{"X-Seat-Token": token})


def list_held(game_id, token):
    return list(find_access(list_seats(SLUG, game_id), None, [token]).seats)


def test_each_token_opens_its_own_seat_and_needs_no_account(people, protected):
    ada, bob = people("ada", "bob")
    game, created = start(ada, ["person", "easy", "person", "person"], private=True)
    assert [bool(token) for token in created["seats"]] == [True, False, True, True]
    guest, watcher = holding(created["seats"][3]), holding(created["watchToken"])
    for path in ("", "/history"):
        assert guest.call(200, "GET", game + path) == watcher.call(200, "GET", game + path)
        bob.refused(403, "SEAT_TOKEN_REQUIRED", "GET", game + path)
    for method in ("GET", "POST"):
        for stranger in (guest, watcher):
            stranger.refused(401, "AUTHENTICATION_REQUIRED", method, f"{game}/players/2/moves", RESIGN)
        ada.refused(403, "SEAT_TOKEN_REQUIRED", method, f"{game}/players/2/moves", RESIGN)
    watcher.refused(403, "SEAT_TOKEN_REQUIRED", "DELETE", game)
    guest.refused(403, "NOT_OWNER", "DELETE", game)
    guest.call(200, "POST", f"{game}/players/3/moves", RESIGN)
    assert ada.call(200, "GET", GAMES) == []
    ada.call(200, "DELETE", game)
    assert not Table.objects.exists()


def test_a_private_game_ignores_the_key_and_stores_no_token(api):
    _, created = start(api, private=True)
    body = {"map": created["map"]["id"], "seats": ["person", "person"], "private": True}
    first, second = (api.call(201, "POST", GAMES, body, {"Idempotency-Key": "k"}) for _ in range(2))
    assert first["id"] != second["id"]
    assert first["seats"][0] not in repr([*Game.objects.values(), *Seat.objects.values()])


def test_an_account_has_its_seat_among_its_tables_until_it_leaves(people):
    ada, bob = people("ada", "bob")
    game, created = start(ada, 3, private=True)
    bob.call(200, "GET", f"{game}/players/2", headers={"X-Seat-Token": created["seats"][2]})
    turn = created["currentPlayerIndex"]
    table = {"game": "skirmish", "id": created["id"], "seat": 2, "path": f"{game}/players/2", "yourTurn": turn == 2}
    tag = bob.request("GET", "/api/me/tables")["ETag"]
    assert bob.call(200, "GET", "/api/me/tables") == [table]
    assert bob.call(200, "POST", f"{game}/players/2/moves", RESIGN)["status"] == "playing"
    assert bob.call(200, "GET", "/api/me/tables", headers={"If-None-Match": tag}) == []
    assert len(ada.call(200, "GET", "/api/me/tables")) == 1
    ada.call(200, "POST", f"{game}/players/0/resign")
    assert [seat.result for seat in list_seats(SLUG, created["id"])] == ["lost", "won", "lost"]


def test_bots_alone_in_private_are_watched_by_token_and_deleted_by_their_creator(people):
    ada, bob = people("ada", "bob")
    game, created = start(ada, ["easy", "easy"], private=True)
    assert holding(created["watchToken"]).call(200, "GET", game)["bots"] == ["easy", "easy"]
    bob.refused(403, "SEAT_TOKEN_REQUIRED", "DELETE", game)
    ada.call(200, "DELETE", game)
    place = host_game(caller=OPERATOR, chosen=ChosenMap(DUEL), bots=["easy", "hard"])
    assert (place.seat, place.token) == (None, get_game(place.game_id).table.watch_token)


def test_a_drawing_is_played_without_being_stored_or_named(api):
    drawing = replace(DUEL, name="", description="")
    place = host_game(caller=OPERATOR, chosen=ChosenMap(drawing), bots=["hard", ""])
    view = holding(place.token).call(200, "GET", f"{GAMES}/{place.game_id}/players/{place.seat}")
    assert (place.seat, view["name"], "id" in view["map"], Map.objects.exists()) == (1, "Skirmish", False, False)
    with pytest.raises(Refusal, match="cannot be played"):
        host_game(caller=OPERATOR, chosen=ChosenMap(replace(drawing, starts=())), bots=["", ""])


def test_one_screen_a_friend_and_a_bot_play_and_meet_again(db):
    game_id, seat, token = host_game(caller=OPERATOR, chosen=ChosenMap(CTF), bots=["", "", "easy", ""], here=[0, 3])
    (invitation,) = list_invitations(list_seats(SLUG, game_id), token).values()
    friend = seats.follow_link(game=SLUG, game_id=game_id, token=invitation)
    assert (seat, list_held(game_id, token), list_held(game_id, friend.token)) == (0, [0, 3], [1])
    browser = Client()
    browser.cookies[f"skirmish-{game_id}-000000"] = token
    assert browser.get("/").text.count(f"/skirmish/games/{game_id}/players/") == 1
    turns.play(game_id=game_id, seat=3, token=token, body=RESIGN)
    assert turns.play(game_id=game_id, seat=1, token=friend.token, body=RESIGN).position.winners == (0, 2)

    again = join_rematch(Game, game_id=game_id, seat=3, token=token, caller=OPERATOR)
    assert join_rematch(Game, game_id=game_id, seat=0, token=token, caller=OPERATOR) == again._replace(seat=3)
    rematch = find_rematch(get_game(game_id))
    assert (rematch.bots, rematch.setup.game_map, rematch.is_vacant(0)) == (["", "easy", "", ""], CTF, True)
    assert join_rematch(Game, game_id=game_id, seat=1, token=friend.token, caller=OPERATOR).seat == 0
    assert list_held(rematch.pk, again.token) == [2, 3]
    new_token = reissue_token(Game, game_id=rematch.pk, seat=2)
    assert (list_held(rematch.pk, again.token), list_held(rematch.pk, new_token)) == ([], [2, 3])
    assert get_game(rematch.pk).find_seat(again.token) is None


def test_an_open_games_rematch_outlives_its_map(api):
    game, created = start(api, 3, moveSeconds=60, seed=1)
    Map.objects.all().delete()
    for seat in (0, 1):
        api.call(200, "POST", f"{game}/players/{seat}/resign")
    places = [join_rematch(Game, game_id=created["id"], seat=seat, token="", caller=OPERATOR) for seat in (0, 2)]
    rematch = load_game(game).rematch
    assert places == [(rematch.pk, 2, ""), (rematch.pk, 1, "")]
    assert (rematch.private, rematch.seed, rematch.move_seconds, rematch.setup.game_map) == (False, None, 60, CROWD)
