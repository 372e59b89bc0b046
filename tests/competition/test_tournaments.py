import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from club.models import Player, Score, Tournament
from club.services.demo import add_tournaments
from club.services.tables import record_result
from core.accounts.callers import OPERATOR
from jaipur.models import Game
from jaipur.services import games
from tests.competition.playing import (
    get_seat,
    list_tables,
    open_tournament,
    read_ladder,
    resign_all,
    start_tournament,
)
from tests.work import do_due_work


def read_standings(person, address):
    return [(each["name"], each["points"], each["played"]) for each in person.call(200, "GET", address)["standings"]]


def test_everyone_meets_everyone_one_game_at_a_time(people, protected):
    host, *entrants = people("host", "dan", "cyd", "bob", "ada")
    address = start_tournament(host, entrants, gamesPerPair=2, moveSeconds=30)
    started = host.request("GET", address)
    assert (started.json()["status"], [len(list_tables(each)) for each in entrants]) == ("playing", [1] * 4)
    assert host.request("GET", address, headers={"If-None-Match": started["ETag"]}).status_code == 304
    resign_all(entrants)
    view = host.call(200, "GET", address, headers={"If-None-Match": started["ETag"]})
    assert (view["status"], view["gamesPlayed"], view["gamesInAll"]) == ("finished", 12, 12)
    assert read_standings(host, address) == [("ada", 6, 6), ("bob", 4, 6), ("cyd", 2, 6), ("dan", 0, 6)]
    assert view["crossTable"] == [[None, 2, 2, 2], [0, None, 2, 2], [0, 0, None, 2], [0, 0, 0, None]]
    assert len({tuple(game["players"]) for game in view["games"]}) == 12
    assert len({str(host.call(200, "GET", f"{game['path']}/replay")[0]["deck"]) for game in view["games"]}) == 12
    assert [rung["games"] for rung in read_ladder(host).values()] == [6] * 4


def test_a_draw_is_half_a_point_and_equals_share_a_rank(people):
    ada, bob = people("ada", "bob")
    address = start_tournament(ada, [ada, bob], gamesPerPair=1)
    record_result(game="jaipur", game_id=list_tables(ada)[0]["id"], winners=[])
    standings = ada.call(200, "GET", address)["standings"]
    assert [(each["rank"], each["points"], each["drawn"]) for each in standings] == [(1, 0.5, 1)] * 2


def test_bots_meet_bots(api, client):
    address = start_tournament(api, [], gamesPerPair=1, bots=["easy", "medium", "easy"])
    (game,) = api.call(200, "GET", address)["games"]
    for seat in (0, 1):
        api.refused(403, "BOT_SEAT", "GET", f"{game['path']}/players/{seat}")
    do_due_work()
    assert (api.call(200, "GET", address)["status"], set(read_ladder(api))) == ("finished", {"easy", "medium"})
    page = client.get(f"/jaipur{game['path']}/").text
    assert ("Easy bot" in page, "Medium bot" in page) == (True, True)


def test_absent_entrants_cannot_hold_it_up(people, time):
    entrants = people("ada", "bob", "cyd")
    address = start_tournament(entrants[0], entrants, gamesPerPair=1, moveSeconds=1)
    for _ in range(3):
        time.pass_served(1.5)
        do_due_work()
    assert entrants[0].call(200, "GET", address)["status"] == "finished"
    assert read_standings(entrants[0], address) == [("ada", 1, 2), ("bob", 1, 2), ("cyd", 1, 2)]


def test_pruning_and_deleting_accounts_keep_the_ladder_and_the_cross_table(people, time):
    host, ada, bob, cyd = people("host", "ada", "bob", "cyd")
    address = start_tournament(host, [ada, bob, cyd], moveSeconds=1)
    tag = ada.request("GET", address)["ETag"]
    assert list_tables(cyd)
    gone = f"(deleted {Player.objects.get(account__username='cyd').pk})"
    User.objects.filter(username__in=["cyd", "host"]).delete()
    assert "cyd" not in str(ada.call(200, "GET", address, headers={"If-None-Match": tag}))
    bob.call(200, "POST", f"{get_seat(bob)}/resign")
    do_due_work()
    resign_all([bob, ada])
    view, ladder = ada.call(200, "GET", address), read_ladder(ada)
    assert (view["status"], view["creator"]) == ("finished", None)
    assert read_standings(ada, address) == [("ada", 4, 4), ("bob", 1, 4), (gone, 1, 4)]
    assert {name: rung["games"] for name, rung in ladder.items()} == {"ada": 2, "bob": 3, gone: 1}
    time.pass_unserved(1)
    call_command("prune", "--older-than", "0")
    assert (Game.objects.count(), read_ladder(ada)) == (0, ladder)
    assert ada.call(200, "GET", address) == view | {"games": [game | {"path": None} for game in view["games"]]}
    record = ada.call(200, "GET", f"/api/ratings/jaipur/{ladder['bob']['id']}")
    assert [(line["opponents"], line["replay"]) for line in record["results"]] == [(["ada"], None)] * 2 + [
        ([gone], None)
    ]


def test_a_game_that_staff_delete_is_played_anew(people):
    ada, bob = people("ada", "bob")
    address = start_tournament(ada, [ada, bob], gamesPerPair=1)
    games.delete(caller=OPERATOR, game_id=list_tables(ada)[0]["id"], token=None)
    do_due_work()
    resign_all([bob])
    assert (read_standings(ada, address), Score.objects.count()) == ([("ada", 1, 1), ("bob", 0, 1)], 2)


@pytest.mark.parametrize("access", ["open", "protected"])
def test_entries_close_at_the_start_which_is_for_the_creator_or_staff(people, api_of, api, settings, access):
    settings.LUDOTHEQUE_ACCESS = access
    host, ada, bob = people("host", "ada", "bob")
    address = open_tournament(host, [ada, ada, bob])
    api.refused(401, "AUTHENTICATION_REQUIRED", "POST", f"{address}/join")
    ada.refused(403, "NOT_OWNER", "POST", f"{address}/start")
    ada.refused(403, "NOT_OWNER", "DELETE", address)
    assert bob.call(200, "POST", f"{address}/leave")["entrants"] == 1
    host.refused(409, "TOO_FEW_ENTRANTS", "POST", f"{address}/start")
    host.call(200, "POST", f"{address}/join")
    api_of("root", staff=True).call(200, "POST", f"{address}/start")
    for person, action in ((bob, "join"), (ada, "leave"), (host, "start")):
        person.refused(409, "TOURNAMENT_STARTED", "POST", f"{address}/{action}")
    ada.call(200, "POST", f"{address}/join")
    assert [(each["status"], each["entrants"]) for each in bob.call(200, "GET", "/api/tournaments")] == [("playing", 2)]


def test_deleting_a_tournament_undoes_no_result_and_spares_nobody_a_loss(people):
    ada, bob = people("ada", "bob")
    address = start_tournament(ada, [ada, bob])
    ada.call(200, "DELETE", address)
    ada.refused(404, "TOURNAMENT_NOT_FOUND", "GET", address)
    resign_all([ada])
    assert list(read_ladder(ada)) == ["bob", "ada"]
    address = start_tournament(ada, [ada, bob])
    ada.call(200, "POST", f"{get_seat(ada)}/resign")
    ada.refused(409, "TOURNAMENT_HAS_RESULTS", "DELETE", address)


def test_a_full_tournament_refuses_an_entrant(people, monkeypatch):
    monkeypatch.setattr("club.services.tournaments.MOST_GAMES", 5)
    ada, bob = people("ada", "bob")
    bob.refused(409, "TOURNAMENT_FULL", "POST", f"{open_tournament(ada, [ada], bots=['easy'])}/join")


def test_staff_start_read_and_delete_it_in_the_admin(people, admin_client):
    ada, bob = people("ada", "bob")
    open_tournament(ada, [ada, bob])
    ada.call(201, "POST", "/api/challenges", {"game": "jaipur"})
    key = Tournament.objects.get().pk
    admin_client.post("/admin/club/tournament/", {"action": "start", "_selected_action": key, "confirmed": "1"})
    resign_all([bob])
    assert "1. ada · 2 / 2" in admin_client.get(f"/admin/club/tournament/{key}/change/").text
    for model in ("player", "score", "challenge"):
        assert ">ada<" in admin_client.get(f"/admin/club/{model}/?q=ada").text
    admin_client.post(f"/admin/club/tournament/{key}/delete/", {"post": "yes"})
    admin_client.post(f"/admin/auth/user/{User.objects.get(username='ada').pk}/delete/", {"post": "yes"})
    assert (Tournament.objects.count(), "ada" in read_ladder(bob), len(read_ladder(bob))) == (0, False, 2)


def test_the_demo_has_one_to_enter_and_one_that_the_bots_play(api, client):
    assert (add_tournaments("jaipur"), add_tournaments("jaipur")) == (2, 0)
    # As everywhere in the API, the oldest comes first. The page shows the newest first.
    listed = api.call(200, "GET", "/api/tournaments")
    assert [(each["status"], each["entrants"]) for each in listed] == [("open", 1), ("playing", 3)]
    page = client.get("/club/jaipur/tournaments/").text
    assert page.index("The bots’ cup") < page.index("The newcomers’ cup")
