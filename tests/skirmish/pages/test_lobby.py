"""Choosing a map and seats, and starting a game."""

import json
import re
from dataclasses import replace

import pytest
from django.contrib.auth.models import User

from mapeditor.models import Map
from mapeditor.rules import write_map
from skirmish.models import Game
from skirmish.pages.maps import PAGE_LENGTH
from tests.jaipur.pages.visitors import strip_markup
from tests.skirmish.games import CROWD, CTF, DUEL, start, store_map
from tests.skirmish.pages.visitors import Visitor
from tests.work import do_due_work

pytestmark = pytest.mark.django_db
START = "/skirmish/start/"


def list_maps(markup):
    """Return the ids of the maps on offer, and the chosen one."""
    radios = re.findall(r'name="map" value="([^"]+)"([^>]*)>', markup)
    return [key for key, _ in radios], next(key for key, rest in radios if "checked" in rest)


def test_with_no_visible_map_the_samples_are_offered_and_nothing_is_stored(api):
    store_map(api, isVisible=False)
    visitor = Visitor()
    lobby = visitor.page("/skirmish/")
    assert "No map is visible yet" in lobby
    assert list_maps(lobby) == (["sample-10", "sample-15", "sample-20"], "sample-10")
    assert CTF.name in visitor.page(visitor.start("easy", map="sample-15"))
    assert Map.objects.count() == 1


def test_a_link_chooses_a_map_even_a_hidden_one(api):
    shown, hidden = store_map(api, isVisible=True), store_map(api, CTF, isVisible=False)
    visitor = Visitor()
    assert list_maps(visitor.page("/skirmish/")) == ([shown], shown)
    assert list_maps(visitor.page(f"/skirmish/?map={hidden}")) == ([hidden, shown], hidden)
    for key in ("0" * len(hidden), "<b>"):
        lobby = visitor.page(f"/skirmish/?map={key}")
        assert ("That map has been deleted" in lobby, list_maps(lobby)) == (True, ([shown], shown))


def test_the_smallest_map_is_chosen_at_first(api):
    small, large = store_map(api, isVisible=True), store_map(api, CROWD, isVisible=True)
    assert list_maps(Visitor().page("/skirmish/")) == ([large, small], small)


def test_bots_alone_start_once_and_are_watched_while_they_play():
    visitor, body = Visitor(), {"map": "sample-10", "seats": ["easy", "easy"]}
    visitor.client.cookies["csrftoken"] = "a" * 32
    first, again = (visitor.call("POST", START, body, **{"Idempotency-Key": "k"})["table"] for _ in range(2))
    replay = f"/skirmish/games/{Game.objects.get().pk}/replay/"
    assert first == again == f"{replay}?play"
    opening = visitor.embedded(first)
    assert (opening["last"], opening["finished"], len(opening["steps"])) == (0, False, 1)
    do_due_work()
    batch = visitor.call("GET", f"{replay}steps/")
    assert (batch["last"], batch["finished"]) == (Game.objects.get().move_count, True)
    assert batch["words"]["status"] in ("Fox won", "Owl won")


def test_under_protected_access_a_game_of_bots_alone_is_its_creators(protected):
    ada, bob = (Visitor(User.objects.create_user(name)) for name in ("ada", "bob"))
    replay = ada.call("POST", START, {"map": "sample-10", "seats": ["easy", "hard"]})["table"]
    assert ada.embedded(replay)["words"]["holders"] == ["Easy bot", "Hard bot"]
    assert bob.refusal("GET", replay.replace("?play", "steps/")) == "NOT_OWNER"


def test_only_a_game_that_has_hints_speaks_of_them():
    ada = Visitor(User.objects.create_user("ada"))
    for game in ("jaipur", "skirmish"):
        table = ada.client.post(f"/club/{game}/challenges/new/", {"who": "bot:easy", "move_seconds": 60})["HX-Redirect"]
        for path in (table, f"/club/{game}/challenges/"):
            assert ("no hints" in ada.page(path)) == (game == "jaipur")
    assert "no hints" not in ada.page("/skirmish/")
    assert '<a href="/club/jaipur/challenges/">The Jaipur club</a>' in ada.page("/club/skirmish/challenges/")


def test_anothers_private_map_is_neither_shown_nor_played(api, protected):
    ada, bob = User.objects.create_user("ada"), User.objects.create_user("bob")
    api.client.force_login(ada)
    api.client.get("/")
    headers = {"X-CSRFToken": api.client.cookies["csrftoken"].value}
    body = write_map(replace(DUEL, name="Secret")) | {"isVisible": True}
    key = api.request("PUT", "/game-manager", body, headers).json()["_id"]
    Map.objects.update(restricted=True)
    assert "Secret" in Visitor(ada).page("/skirmish/")
    assert "Secret" not in Visitor(bob).page(f"/skirmish/?map={key}")
    assert Visitor(bob).refusal("POST", START, {"map": key}) == "NOT_OWNER"


def test_paging_and_searching_keep_the_chosen_map(api):
    keys = [store_map(api, replace(DUEL, name=f"Pré {digit}"), isVisible=True) for digit in "1234567"]
    visitor = Visitor()
    assert len(list_maps(visitor.page("/skirmish/"))[0]) == PAGE_LENGTH
    assert list_maps(visitor.page(f"/skirmish/maps/?maps=2&map={keys[3]}")) == ([keys[3], keys[0]], keys[3])
    assert list_maps(visitor.page("/skirmish/maps/?q=PRE+7")) == ([keys[-1]], keys[-1])
    assert "No visible map has these words" in visitor.page(f"/skirmish/maps/?q=nothing&map={keys[0]}")


def test_a_drawing_is_played_as_json_or_as_a_form_and_a_repeat_makes_one_game():
    visitor, drawing = Visitor(), write_map(replace(CROWD, name="", description=""))
    visitor.client.cookies["csrftoken"] = "a" * 32
    first, again = (visitor.call("POST", START, {"drawing": drawing}, **{"Idempotency-Key": "k"}) for _ in range(2))
    assert (first, Game.objects.get().bots) == (again, ["", *["easy"] * 5])
    assert visitor.read(first["table"])["held"] == [0]
    assert visitor.read(visitor.start("here", drawing=json.dumps(drawing)))["field"]["mode"] == "classic"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "INVALID_OPTION"),
        ({"map": 7}, "INVALID_OPTION"),
        ({"map": "gone"}, "MAP_NOT_FOUND"),
        ({"drawing": []}, "INVALID_MAP"),
        ({"drawing": "{"}, "INVALID_JSON"),
        ({"drawing": write_map(replace(DUEL, starts=()))}, "INVALID_MAP"),
        ({"map": "sample-10", "seats": ["here", "wizard"]}, "INVALID_OPTION"),
        ({"map": "sample-10", "seats": ["friend", "easy"]}, "INVALID_OPTION"),
        ({"map": "sample-10", "seats": "here"}, "INVALID_OPTION"),
        ({"map": "sample-10", "seats": ["here"] * 3}, "TOO_MANY_SEATS"),
        ({"map": "sample-15", "seats": ["here"] * 3}, "UNEVEN_TEAMS"),
        ({"map": "sample-10", "move_seconds": 0}, "INVALID_OPTION"),
    ],
)
def test_a_bad_start_is_refused_and_stores_nothing(body, code):
    assert (Visitor().refusal("POST", START, body), Game.objects.count()) == (code, 0)


def test_the_lobby_lists_a_screens_seats_once_and_the_free_seats_of_open_games(api):
    _, created = start(api, ["person", "easy"], name="<i>Open")
    visitor = Visitor()
    visitor.start("here", name="Ours")
    lobby = visitor.page("/skirmish/")
    assert strip_markup(lobby).count("Ours #") == 1
    assert f"<i>Open #{created['id']} · Mill Race · Classic · 2 players" in strip_markup(lobby)
    assert re.findall(rf'id="seat-{created["id"]}-\d"[^>]*>(\w+)', lobby) == ["Fox"]
