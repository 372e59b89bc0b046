"""Playtests as the editor uses them: through the API, played by `work` in slices."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import F
from django.utils import timezone

from core.work.tasks import Job
from mapeditor.rules import read_map, write_map
from skirmish.models import Playtest
from skirmish.playtests import play_games, write_report
from skirmish.services import playtests
from skirmish.services.playtests import PLAYTESTS
from tests.hosting.crowd import at_once
from tests.servers import wait_for
from tests.skirmish.games import CTF, DUEL, GAMES
from tests.work import do_due_work, record_topics

ROUTE = "/api/playtests"
BODY = write_map(DUEL) | {"games": 4}


@pytest.fixture(autouse=True)
def one_game_a_slice(monkeypatch):
    monkeypatch.setattr(playtests, "SLICE_SECONDS", 0)


def start(api, **changes):
    return f"{ROUTE}/{api.call(201, 'POST', ROUTE, BODY | changes)['id']}"


def play_slice(*, after=0, failures=0):
    """Play the next slice, as if it came this many seconds after the one before."""
    Playtest.objects.update(modified=F("modified") - timedelta(seconds=after))
    PLAYTESTS.run(Job(*PLAYTESTS.list_pending()[0], failures))


def read_progress(api, path):
    view = api.call(200, "GET", path)
    return view["status"], view["report"]["games"]


@pytest.mark.parametrize(("game_map", "seconds", "slices"), [(DUEL, 0, 4), (CTF, 3600, 1)])
def test_slices_add_up_to_what_the_command_plays(api, monkeypatch, game_map, seconds, slices):
    monkeypatch.setattr(playtests, "SLICE_SECONDS", seconds)
    body = write_map(game_map)
    cells = [cell for row in body["grid"]["matrix"] for cell in row if cell["item"] and cell["item"]["id"] != "flag"]
    cells[0]["item"] = {"name": "Lampe à huile", "story": "long " * 100_000}
    path = start(api, **body, seed=7)
    assert read_progress(api, path) == ("running", 0)
    assert do_due_work() == slices
    report = write_report(play_games(read_map(body), 7, range(4)))
    assert api.call(200, "GET", path) == {
        "id": path[-32:],
        "status": "finished",
        "games": 4,
        "seed": 7,
        "report": report,
    }
    assert len(str(Playtest.objects.get().drawing)) < 2000


def test_a_drawing_needs_no_good_name_and_has_200_games_by_default(api):
    view = api.call(201, "POST", ROUTE, BODY | {"name": "a/b", "description": 5, "games": None})
    assert (view["games"], view["seed"]) == (200, 0)


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({"games": 0}, "INVALID_OPTION", "“games” must be a whole number from 1 to 2000"),
        ({"games": 2001}, "INVALID_OPTION", "“games”"),
        ({"seed": "lucky"}, "INVALID_OPTION", "“seed”"),
        ({"grid": None}, "MALFORMED", "needs a “grid”"),
        ({"startPoints": []}, "INVALID_MAP", "exactly 2 start points"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(api, changes, code, words):
    assert words in api.refused(400, code, "POST", ROUTE, BODY | changes)
    assert not Playtest.objects.exists()


def test_a_repeated_start_makes_one_playtest(api):
    first, second = (api.call(201, "POST", ROUTE, BODY, {"Idempotency-Key": "once"}) for _ in range(2))
    assert (first, Playtest.objects.count()) == (second, 1)


def test_each_slice_wakes_the_readers_and_playtests_take_turns(api):
    paths = [start(api), start(api)]
    tag = {"If-None-Match": api.request("GET", paths[0])["ETag"]}
    api.call(304, "GET", paths[0], headers=tag)
    with record_topics() as topics:
        for _ in range(3):
            play_slice()
    assert Playtest.objects.earliest("id").etag.topics <= topics
    api.call(200, "GET", paths[0], headers=tag)
    assert [read_progress(api, path) for path in paths] == [("running", 2), ("running", 1)]


def test_stopping_keeps_the_games_played_and_drops_the_slice_in_hand(api, monkeypatch):
    path, stopped = start(api), []
    play_slice()

    def think(function, *arguments, seconds):
        stopped.append(api.call(200, "POST", f"{path}/stop"))
        return function(*arguments)

    monkeypatch.setattr("core.thinking.think", think)
    assert do_due_work() == 1
    assert read_progress(api, path) == ("stopped", 1)
    assert [api.call(200, "POST", f"{path}/stop")] == stopped


def test_stopping_too_late_leaves_a_playtest_finished(api):
    path = start(api, games=1)
    do_due_work()
    assert api.call(200, "POST", f"{path}/stop")["status"] == "finished"


def test_a_playtest_that_nobody_reads_stops_but_not_for_the_time_that_the_server_was_down(api):
    path = start(api, games=100)
    play_slice(after=86_400)
    for _ in range(10):
        play_slice(after=15)
    assert read_progress(api, path) == ("running", 11)
    for _ in range(12):
        play_slice(after=15)
    assert read_progress(api, path) == ("running", 23)
    for _ in range(13):
        play_slice(after=15)
    assert read_progress(api, path) == ("abandoned", 36)
    assert do_due_work() == 0


def test_a_playtest_whose_slice_keeps_failing_ends(api):
    path = start(api)
    play_slice(failures=2)
    play_slice(failures=3)
    assert read_progress(api, path) == ("failed", 1)


@pytest.mark.parametrize("access", ["open", "protected"])
def test_a_playtest_is_for_its_starter_and_staff(api, api_of, settings, access):
    settings.LUDOTHEQUE_ACCESS = access
    ada, bob, staff = api_of("ada"), api_of("bob"), api_of("root", staff=True)
    path = start(ada)
    bob.refused(404, "PLAYTEST_NOT_FOUND", "GET", path)
    bob.refused(404, "PLAYTEST_NOT_FOUND", "POST", f"{path}/stop")
    for key in (Playtest.objects.get().pk, "%00"):
        ada.refused(404, "PLAYTEST_NOT_FOUND", "GET", f"{ROUTE}/{key}")
    assert read_progress(ada, path) == read_progress(staff, path) == ("running", 0)
    if access == "protected":
        api.refused(401, "AUTHENTICATION_REQUIRED", "GET", path)


def test_an_account_and_the_server_run_only_so_many_at_once(api, api_of):
    ada = api_of("ada")
    paths = [start(ada) for _ in range(3)]
    assert "You already have 3 " in ada.refused(409, "TOO_MANY_PLAYTESTS", "POST", ROUTE, BODY)
    for _ in range(7):
        start(api)
    assert "already running 10 " in api_of("bob").refused(409, "TOO_MANY_PLAYTESTS", "POST", ROUTE, BODY)
    ada.call(200, "POST", f"{paths[0]}/stop")
    start(ada)


@pytest.mark.parametrize("sweep", [start, lambda api: apps.get_app_config("skirmish").delete_expired()])
def test_a_playtest_is_deleted_a_day_after_its_end(api, sweep):
    old, recent, running = (start(api) for _ in range(3))
    for path, hours in ((old, 25), (recent, 23), (running, 25)):
        if path != running:
            api.call(200, "POST", f"{path}/stop")
        Playtest.objects.filter(key=path[-32:]).update(modified=timezone.now() - timedelta(hours=hours))
    sweep(api)
    assert [api.request("GET", path).status_code for path in (old, recent, running)] == [404, 200, 200]


def test_staff_see_stop_and_delete_a_playtest(api, admin_client):
    path, admin = start(api), "/admin/skirmish/playtest/"
    play_slice()
    number = Playtest.objects.get().pk
    assert "10×10" in admin_client.get(admin).text
    assert ": 100%, from 21% to 100%" in admin_client.get(f"{admin}{number}/change/").text
    admin_client.post(admin, {"action": "stop", "_selected_action": number})
    assert read_progress(api, path) == ("stopped", 1)
    admin_client.post(f"{admin}{number}/delete/", {"post": "yes"})
    api.refused(404, "PLAYTEST_NOT_FOUND", "GET", path)


def test_a_crowd_of_playtests_keeps_its_limit_lets_bots_move_and_survives_a_kill(server):
    answers = at_once([lambda: server.request("POST", ROUTE, BODY | {"games": 2000})] * 14)
    assert sorted(answer.status_code for answer in answers) == [201] * 10 + [409] * 4
    first, *others = (f"{ROUTE}/{answer.json()['id']}" for answer in answers if answer.ok)
    key = server.call("PUT", "/game-manager", BODY)["_id"]
    game = f"{GAMES}/{server.call('POST', GAMES, {'map': key, 'seats': ['person', 'easy']})['id']}"
    for _ in range(3):
        wait_for(lambda: server.call("GET", game)["currentPlayerIndex"] == 0)
        server.call("POST", f"{game}/players/0/moves", {"action": "end"})
    assert {server.call("POST", f"{path}/stop")["status"] for path in others} == {"stopped"}
    wait_for(lambda: server.call("GET", first)["report"]["games"])
    server.kill()
    server.start()
    before = server.call("GET", first)["report"]["games"]
    wait_for(lambda: server.call("GET", first)["report"]["games"] > before)
    report = server.call("POST", f"{first}/stop")["report"]
    assert report == write_report(play_games(DUEL, 0, range(report["games"])))
