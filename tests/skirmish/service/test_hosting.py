"""The admin, `demo` and `prune`, the manual; and, on the real server, races and a kill."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from club.models import Table
from mapeditor.rules import Mode, write_map
from skirmish.models import Game, Move, Setup
from skirmish.rules import CURRENT, Effect, wording
from skirmish.services import turns
from tests.hosting.crowd import at_once
from tests.servers import ROOT, wait_for
from tests.skirmish.games import CROWD, DUEL, GAMES, load_game, play_out, start, store_map

CONFIG = apps.get_app_config("skirmish")
MANUAL = (ROOT / "docs/skirmish.md").read_text()
ADMIN = "/admin/skirmish/game/"


def test_staff_see_a_game_issue_a_link_and_take_off_an_absent_player(api, admin_client):
    game, created = start(api, ["person", "person", "easy", "person"], private=True)
    page = admin_client.get(f"{ADMIN}{created['id']}/change/").text
    assert re.findall(r"Issue a new link for seat (\d)", page) == ["0", "1", "3"]
    assert sorted(re.findall(r"\d", re.search(r"<pre>(.*?)</pre>", page, re.S)[1])) == list("0123")
    chosen = {"_selected_action": created["id"], "confirmed": "yes"}
    links = admin_client.post(ADMIN, chosen | {"action": "reissue_seat_3"}).text
    assert load_game(game).find_seat(re.search(r"#\d+\.(\w{32})", links)[1]) == 3
    assert load_game(game).find_seat(created["seats"][3]) is None
    assert "has no seat 5" in admin_client.post(ADMIN, chosen | {"action": "reissue_seat_5"}, follow=True).text
    assert re.findall(r"Resign for seat (\d)", page) == ["0", "1", "3"]
    absent = next(seat for seat in (0, 1) if seat != created["currentPlayerIndex"])
    for seat in (absent, absent, 2, 5):
        admin_client.post(ADMIN, chosen | {"action": f"resign_seat_{seat}"})
    assert [seat for seat, player in enumerate(load_game(game).position.players) if player.left] == [absent]
    assert "resign" in admin_client.get(f"/admin/skirmish/move/{Move.objects.get().pk}/change/").text
    admin_client.post(f"{ADMIN}{created['id']}/delete/", {"post": "yes"})
    assert (Game.objects.count(), Table.objects.count()) == (0, 0)


def test_the_admins_lists_take_the_same_queries_at_any_length(api, admin_client, django_assert_max_num_queries):
    for _ in range(8):
        play_out(api, start(api)[0], 2)
    for path in (ADMIN, "/admin/skirmish/move/"):
        with django_assert_max_num_queries(4):
            assert DUEL.name in admin_client.get(path).text


def test_the_demo_has_a_game_to_play_one_to_watch_and_one_to_replay(db):
    assert CONFIG.fill_demo().startswith("added 3 ")
    games = Game.objects.filter(private=False).order_by("pk")
    states = [(game.finished, game.bot_is_due, game.move_count > 0) for game in games]
    assert states == [(False, False, False), (True, False, True), (False, False, True)]
    assert CONFIG.fill_demo().startswith("added 0 ")


def test_prune_deletes_all_of_a_finished_game_and_no_other(api):
    playing, _ = start(api)
    ended, created = start(api, private=True)
    api.call(200, "POST", f"{ended}/players/0/resign", headers={"X-Seat-Token": created["seats"][0]})
    assert CONFIG.prune(before=timezone.now() - timedelta(days=1), dry_run=False) == 0
    assert [CONFIG.prune(before=timezone.now(), dry_run=dry) for dry in (True, False, False)] == [1, 1, 0]
    assert (Setup.objects.get().game, Move.objects.count(), Table.objects.count()) == (load_game(playing), 0, 0)


@pytest.mark.parametrize("sweeper", ["prune", "the next try"])
def test_a_try_that_was_left_unfinished_for_a_week_is_deleted_and_no_other_game(api, client, sweeper):
    def host(**choice):
        assert client.post("/skirmish/start/", choice, "application/json").status_code == 200
        return Game.objects.latest("pk").pk

    drawing = write_map(replace(DUEL, name=""))
    abandoned, recent, finished = (host(drawing=drawing) for _ in range(3))
    others = {host(map="sample-10"), host(map=store_map(api))}
    turns.remove_player(game_id=finished, seat=0)
    Game.objects.update(modified=timezone.now() - timedelta(days=7, minutes=1))
    Game.objects.filter(pk=recent).update(modified=timezone.now() - timedelta(days=6))
    if sweeper == "prune":
        CONFIG.delete_expired()
    else:
        others.add(host(drawing=drawing))
    assert set(Game.objects.values_list("pk", flat=True)) == {recent, finished, *others}
    assert not Table.objects.filter(game_id=abandoned).exists()


def test_the_manual_has_the_rules_that_the_pages_show():
    phrases = [phrase for mode in Mode for phrase in wording.describe_rules(CURRENT, mode)]
    phrases += [wording.describe_effect(CURRENT, effect) for effect in Effect]
    assert [phrase for phrase in map(str, phrases) if phrase not in " ".join(MANUAL.split())] == []


def test_the_manuals_program_plays_a_whole_game(server):
    server.request("PUT", "/game-manager", write_map(DUEL))
    command = [sys.executable, "-I", "-c", re.search(r"```python\n(.*?)```", MANUAL, re.S)[1], server.url]
    printed = subprocess.check_output(command, env=os.environ | {"no_proxy": "*"}, text=True, timeout=300)
    game = server.call("GET", f"{GAMES}?status=finished")[-1]
    assert printed == f"Winning seats: {server.call('GET', f'{GAMES}/' + str(game['id']))['winners']}\n"


def test_racing_moves_have_one_effect_and_a_kill_changes_no_game(server):
    def start_on(game_map, seats):
        stored = server.request("GET", f"/game-manager/{game_map.name}")
        key = (stored.json() if stored.ok else server.call("PUT", "/game-manager", write_map(game_map)))["_id"]
        return f"{GAMES}/{server.call('POST', GAMES, {'map': key, 'seats': seats, 'seed': 4})['id']}"

    def race(*requests):
        return sorted(at_once([lambda each=each: server.request("POST", *each).status_code for each in requests]))

    raced = start_on(CROWD, ["person"] * 6)
    ending = f"{raced}/players/{server.call('GET', raced)['currentPlayerIndex']}/moves", {"action": "end"}
    assert race(*[ending] * 6) == [200] + [400] * 5
    assert race(*((f"{raced}/players/{seat}/resign",) for seat in range(6))) == [200] * 5 + [400]
    before = server.call("GET", f"{raced}/replay")
    assert ([step["number"] for step in before], len(before[-1]["winners"])) == (list(range(7)), 1)

    killed = start_on(DUEL, ["easy", "easy"])
    seen = wait_for(lambda: server.call("GET", f"{killed}/history"))
    server.kill()
    server.start()
    calm = start_on(DUEL, ["easy", "easy"])
    wait_for(lambda: server.call("GET", GAMES) == [])
    assert server.call("GET", f"{killed}/history")[: len(seen)] == seen
    assert server.call("GET", f"{killed}/replay") == server.call("GET", f"{calm}/replay")
    assert (server.call("GET", f"{raced}/replay"), "Traceback" in server.log) == (before, False)
