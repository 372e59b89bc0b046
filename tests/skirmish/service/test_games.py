"""Starting, reading, playing and deleting an open game."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.accounts.callers import OPERATOR
from mapeditor.models import Map
from mapeditor.rules import Cell, Item, Tile, write_map
from skirmish import rules
from skirmish.models import Game, Move, Setup
from skirmish.selectors.games import copy_map
from tests.skirmish.games import (
    CROWD,
    CTF,
    DUEL,
    GAMES,
    face_off,
    get_moves_path,
    load_game,
    play_out,
    start,
    store_map,
)
from tests.work import record_topics

END = {"action": "end"}


def test_a_new_game_has_the_contracts_fields_and_is_listed(api):
    game, created = start(api, [" Person ", "person", "HARD"])
    view = api.call(200, "GET", game)
    assert view == created == api.call(200, "GET", f"{game}/players/1/")
    assert (view["status"], view["round"], view["bots"], view["name"]) == (
        "playing",
        1,
        [None, None, "hard"],
        CROWD.name,
    )
    assert view["currentPlayerIndex"] == view["order"][0]
    assert len({(each["row"], each["col"]) for each in view["players"]} & set(CROWD.starts)) == 3
    assert view["map"] == {"id": store_map(api, CROWD), "name": CROWD.name, "size": 20, "rows": list(CROWD.grid.rows)}
    assert {"winners", "result", "seats", "watchToken", "deadline"}.isdisjoint(view)
    assert api.call(200, "GET", GAMES) == [{"id": view["id"], "name": CROWD.name}]
    assert api.call(200, "GET", f"{GAMES}?status=finished") == []


@pytest.mark.parametrize(
    ("game_map", "options", "status", "code"),
    [
        (DUEL, {"map": None}, 400, "INVALID_OPTION"),
        (DUEL, {"map": {"size": 10}}, 400, "INVALID_OPTION"),
        (DUEL, {"map": "0" * 24}, 404, "MAP_NOT_FOUND"),
        (DUEL, {"map": "Mill Race"}, 404, "MAP_NOT_FOUND"),
        (DUEL, {"seats": None}, 400, "INVALID_OPTION"),
        (DUEL, {"seats": "person"}, 400, "INVALID_OPTION"),
        (DUEL, {"seats": ["person", "medium"]}, 400, "INVALID_OPTION"),
        (DUEL, {"seats": ["person", None]}, 400, "INVALID_OPTION"),
        (DUEL, {"seats": []}, 400, "TOO_FEW_SEATS"),
        (DUEL, {"seats": ["easy"] * 3}, 400, "TOO_MANY_SEATS"),
        (CROWD, {"seats": ["easy"] * 7, "private": True}, 400, "TOO_MANY_SEATS"),
        (CTF, {"seats": ["easy"] * 3}, 400, "UNEVEN_TEAMS"),
        (DUEL, {"seed": 1, "private": True}, 400, "INVALID_OPTION"),
        (DUEL, {"seed": 2**63}, 400, "INVALID_OPTION"),
        (DUEL, {"moveSeconds": 0}, 400, "INVALID_OPTION"),
        (DUEL, {"name": " "}, 400, "INVALID_NAME"),
    ],
)
def test_a_bad_request_is_refused_and_stores_nothing(api, game_map, options, status, code):
    api.refused(status, code, "POST", GAMES, {"map": store_map(api, game_map), "seats": ["person", "easy"]} | options)
    assert not Game.objects.exists()


def test_a_stored_map_that_is_not_valid_is_refused(api):
    key = store_map(api)
    Map.objects.update(layout=Map.objects.get().layout | {"starts": [[1, 1]]})
    assert "start point" in api.refused(400, "INVALID_MAP", "POST", GAMES, {"map": key, "seats": ["easy", "easy"]})


def test_a_game_is_open_only_to_those_who_may_read_its_map(people, protected):
    ada, bob = people("ada", "bob")
    key = store_map(ada)
    Map.objects.update(restricted=True)
    bob.refused(403, "NOT_OWNER", "POST", GAMES, {"map": key, "seats": ["person", "easy"]})
    game, _ = start(ada)
    for path in ("", "/history", "/players/0", "/players/0/moves"):
        bob.refused(403, "NOT_OWNER", "GET", game + path)
    assert (len(ada.call(200, "GET", GAMES)), bob.call(200, "GET", GAMES)) == (1, [])


def test_editing_or_deleting_the_map_changes_no_game(api):
    game, created = start(api)
    edited = replace(DUEL, starts=DUEL.starts[::-1], name="Another", grid=DUEL.grid.with_tiles({Cell(0, 0): Tile.ICE}))
    api.call(201, "PUT", "/game-manager", write_map(edited) | {"_id": created["map"]["id"]})
    assert api.call(200, "GET", game) == created
    Map.objects.all().delete()
    assert (api.call(200, "GET", game), load_game(game).setup.game_map) == (created, DUEL)


def test_a_game_copies_of_an_item_only_what_decides_its_effect(api):
    objects = tuple(Item.from_fields(item.cell, item.fields | {"image": "x" * 10_000}) for item in DUEL.objects)
    game = load_game(start(api, game_map=replace(DUEL, objects=objects))[0])
    assert "xxx" not in str([game.setup.layout, copy_map(game.map_key, OPERATOR)])
    copied = {item.cell: rules.read_item(item) for item in game.setup.game_map.items}
    assert copied == game.position.items == {item.cell: rules.read_item(item) for item in DUEL.items}


def test_a_whole_game_has_a_history_and_a_replay_that_need_no_rules(api, monkeypatch):
    game, created = start(api, seed=3)
    api.refused(409, "GAME_NOT_OVER", "GET", f"{game}/replay")
    views = [created, *play_out(api, game)]
    last = views[-1]
    assert (last["status"], last["result"], len(last["winners"])) == ("finished", {"reason": last["reason"]}, 1)
    assert api.call(200, "GET", get_moves_path(game)) == []
    api.refused(400, "GAME_OVER", "POST", get_moves_path(game), {"action": "dance"})
    monkeypatch.delattr(rules, "apply")
    history, replay = api.call(200, "GET", f"{game}/history"), api.call(200, "GET", f"{game}/replay")
    assert [move["number"] for move in history] == list(range(1, len(views)))
    assert [move["playerIndex"] for move in history] == [view["currentPlayerIndex"] for view in views[:-1]]
    assert [step.pop("move", None) for step in replay] == [None, *history]
    assert [step.pop("number") for step in replay] == list(range(len(views)))
    assert all(step.items() <= view.items() for step, view in zip(replay, views, strict=True))
    assert api.call(200, "GET", f"{game}/history?since=2&offset=1&limit=2") == history[3:5]
    assert api.call(200, "GET", f"{game}/history?since={2**63 - 1}&offset={2**63 - 1}") == []
    for query, numbers in {"limit=1": [0], "offset=5&limit=2": [5, 6], "limit=0": [], "offset=9999": []}.items():
        assert [step["number"] for step in api.call(200, "GET", f"{game}/replay?{query}")] == numbers


def test_the_same_seed_and_moves_give_the_same_game_whatever_was_refused_and_never_show_it(api):
    seed, histories = 8_675_309_123, []
    for refusals in (0, 3):
        game, created = start(api, seed=seed)
        attack = face_off(game)
        for _ in range(refusals):
            api.refused(412, "STALE_VERSION", "POST", f"{game}/players/0/moves", attack, {"If-Match": '"old"'})
        views = [created, api.call(200, "POST", f"{game}/players/0/moves", attack), *play_out(api, game, 30)]
        histories.append(api.call(200, "GET", f"{game}/history"))
        assert str(seed) not in repr([views, histories, api.request("GET", game).headers])
    assert histories[0] == histories[1]
    assert "dice" in histories[0][0]


@pytest.mark.parametrize("seeds", [[None] * 12, range(12)])
def test_other_games_roll_other_dice(api, seeds):
    rolls = set()
    for seed in seeds:
        game, _ = start(api, seed=seed)
        api.call(200, "POST", f"{game}/players/0/moves", face_off(game))
        rolls.add(repr(api.call(200, "GET", f"{game}/history")[0]["dice"]))
    assert len(rolls) > 1


def test_every_listed_move_is_accepted_as_it_is(api):
    game, _ = start(api, seed=1)
    face_off(game)
    before, listed = load_game(game), api.call(200, "GET", f"{game}/players/0/moves")
    assert {move["action"] for move in listed} == {"walk", "attack", "end"}
    assert api.call(200, "GET", f"{game}/players/1/moves") == []
    for move in listed:
        api.call(200, "POST", f"{game}/players/0/moves", move)
        assert api.call(200, "GET", f"{game}/history")[0].get("cost") == move.get("cost")
        Move.objects.all().delete()
        before.save()


@pytest.mark.parametrize(
    ("player", "body", "status", "code"),
    [
        ("1", {"action": "dance"}, 400, "NOT_YOUR_TURN"),
        ("2", END, 400, "INVALID_PLAYER"),
        ("-1", END, 400, "INVALID_PLAYER"),
        ("0", None, 400, "INVALID_MOVE"),
        ("0", [], 400, "INVALID_JSON"),
        ("0", {"action": "walk", "row": True, "col": 1}, 400, "INVALID_MOVE"),
        ("0", {"action": "walk", "row": 10**30, "col": 1}, 400, "OFF_THE_MAP"),
        ("0", {"action": "walk", "row": 0, "col": 1}, 400, "CELL_BLOCKED"),
        ("0", {"action": "open", "row": 1, "col": 0}, 400, "NO_DOOR"),
    ],
)
def test_a_refused_move_changes_nothing(api, player, body, status, code):
    game, _ = start(api)
    face_off(game)
    tag = api.request("GET", game)["ETag"]
    api.refused(status, code, "POST", f"{game}/players/{player}/moves", body)
    assert (api.request("GET", game)["ETag"], Move.objects.count()) == (tag, 0)


def test_what_does_not_exist_is_404_and_a_bots_seat_is_403(api):
    game, _ = start(api, ["person", "person", "easy"])
    api.refused(404, "PLAYER_NOT_FOUND", "GET", f"{game}/players/3/moves")
    for method in ("GET", "POST"):
        api.refused(403, "BOT_SEAT", method, f"{game}/players/2/moves", END)
        api.refused(404, "GAME_NOT_FOUND", method, f"{GAMES}/{10**30}/players/5/moves", END)
    assert api.call(200, "DELETE", game) is None
    api.refused(404, "GAME_NOT_FOUND", "GET", game)
    assert not Setup.objects.exists()


def test_whoever_resigns_at_any_time_leaves_and_the_last_one_wins(api):
    game, created = start(api, 3)
    first, second, third = created["order"]
    view = api.call(200, "POST", f"{game}/players/{second}/moves", {"action": " Resign"})
    assert (view["status"], view["currentPlayerIndex"], view["players"][second]["left"]) == (
        "playing",
        first,
        "resigned",
    )
    api.refused(400, "PLAYER_LEFT", "POST", f"{game}/players/{second}/resign")
    view = api.call(200, "POST", f"{game}/players/{first}/resign")
    assert (view["status"], view["winners"], view["reason"]) == ("finished", [third], "resigned")


def test_a_repeated_request_has_one_effect(api):
    body, key = {"map": store_map(api), "seats": ["person", "person"]}, {"Idempotency-Key": "k"}
    created = api.call(201, "POST", GAMES, body, key)
    Map.objects.all().delete()
    assert api.call(201, "POST", GAMES, body, key) == created
    game = f"{GAMES}/{created['id']}"
    attack, moves = face_off(game), f"{game}/players/0/moves"
    assert api.call(200, "POST", moves, attack, key) == api.call(200, "POST", moves, attack, key)
    api.refused(422, "IDEMPOTENCY_KEY_REUSED", "POST", moves, END, key)
    assert (Game.objects.count(), Move.objects.count()) == (1, 1)


def test_a_move_changes_the_tag_and_wakes_those_who_wait(api):
    game, _ = start(api)
    tag = load_game(game).etag
    with record_topics() as topics:
        moved = api.request("POST", get_moves_path(game), END, {"If-Match": tag})
    assert (moved.status_code, topics >= tag.topics) == (200, True)
    for path in ("", "/history", "/players/0", "/players/1/moves"):
        answers = [api.request("GET", game + path, headers={"If-None-Match": each}) for each in (tag, moved["ETag"])]
        assert [answer.status_code for answer in answers] == [200, 304]


def test_the_queries_do_not_grow_with_a_game(api):
    def count(method, path, body=None, **headers):
        with CaptureQueriesContext(connection) as queries:
            assert api.request(method, path, body, headers).status_code in (200, 304)
        return sum(query["sql"].count("skirmish_") > 0 and "core_" not in query["sql"] for query in queries)

    game, _ = start(api, seed=1)
    play_out(api, game, 20)
    assert count("POST", get_moves_path(game), END) == 3
    assert [count("GET", game + path) for path in ("", "/players/0/moves", "/history")] == [1, 1, 2]
    api.call(200, "POST", f"{game}/players/0/resign")
    assert [count("GET", f"{game}/replay?offset={offset}") for offset in (0, 15)] == [3, 2]
    assert count("GET", f"{game}/replay", **{"If-None-Match": load_game(game).etag}) == 1
