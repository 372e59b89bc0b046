"""Seats that belong to accounts, watchers, my games, and rematches as invitations."""

import re
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from club.models import Seat, Table
from club.selectors import tables
from jaipur.services import games, seats
from tests.following import assert_wakes, start_waiting
from tests.jaipur.games import load_game, play_until
from tests.jaipur.pages.visitors import Visitor, seat_two_friends, strip_markup
from tests.jaipur.test_secrets import deal_again, fetch_all_answers, forget_what_was_seen
from tests.work import record_topics

pytestmark = pytest.mark.django_db
MINE = "/api/me/tables"


def create(api):
    made = api.call(201, "POST", "/games", {"name": "x", "private": True})
    return f"/games/{made['id']}", [{"X-Seat-Token": token} for token in (*made["seats"], made["watchToken"])]


def find_offer(visitor, page):
    found = re.search(r'hx-post="([^"]+/accept/)"', visitor.page(page))
    return found and found[1]


def test_my_tables_follow_my_games_and_no_others(api_of):
    ada, bob = api_of("ada"), api_of("bob")
    with assert_wakes(ada.client, MINE):
        game, (_, second, _) = create(ada)
    mine = {"game": "jaipur", "id": load_game(game).pk, "seat": 0, "path": f"{game}/players/0", "yourTurn": True}
    assert ada.call(200, "GET", MINE) == [mine]
    with assert_wakes(ada.client, MINE):
        ada.call(200, "POST", f"{game}/players/0/take-camels")
    assert ada.call(200, "GET", MINE) == [mine | {"yourTurn": False}]
    with record_topics() as announced:
        bob.call(200, "POST", f"{create(bob)[0]}/players/0/take-camels")
    assert not announced & start_waiting(ada.client, MINE)[1]
    with assert_wakes(ada.client, MINE):
        bob.call(200, "POST", f"{game}/players/1/resign", headers=second)
    assert ada.call(200, "GET", MINE) == []
    assert [seat.result for seat in tables.list_seats("jaipur", mine["id"])] == ["won", "lost"]


def test_a_creator_loses_the_seat_that_someone_else_takes(api_of):
    teacher, ada, bob = api_of("teacher"), api_of("ada"), api_of("bob")
    game, (first, _, _) = create(teacher)
    for student in (ada, bob):
        student.call(200, "GET", f"{game}/players/0", headers=first)
    ada.call(200, "GET", f"{game}/players/0")
    for account in (teacher, bob):
        account.refused(403, "SEAT_TOKEN_REQUIRED", "GET", f"{game}/players/0")
    seats.reissue_token(game_id=load_game(game).pk, seat=0)
    ada.refused(403, "SEAT_TOKEN_REQUIRED", "GET", f"{game}/players/0")
    game, (first, _, _) = create(teacher)
    Visitor().follow(f"#{load_game(game).pk}.{first['X-Seat-Token']}")
    teacher.refused(403, "SEAT_TOKEN_REQUIRED", "GET", f"{game}/players/0")


def test_my_games_take_a_fixed_number_of_indexed_queries(admin_user, django_assert_num_queries, protected):
    ada = Visitor(admin_user)
    for count in (1, 4):
        for _ in range(count):
            ada.start()
        with django_assert_num_queries(2 + 1):  # Two read the session and the account.
            ada.call("GET", MINE)
        with django_assert_num_queries(2 + 6):
            ada.page("/")
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    for query in (tables.list_seats_in_play(admin_user.pk), tables.list_candidate_seats("jaipur", admin_user.pk, [1])):
        plan = query.explain()
        assert not re.search(r"SCAN \w|Seq Scan", plan), plan


def test_pages_show_only_the_latest_of_very_many_games_and_the_api_lists_all(admin_user, protected, monkeypatch):
    monkeypatch.setattr("club.pages.my_tables._MOST_SEATS", 2)
    ada = Visitor(admin_user)
    for number in range(3):
        ada.ask("POST", "/games", {"name": f"Mine {number}", "private": True, "opponent": "easy"})
    for path in ("/", "/jaipur/"):
        assert set(re.findall(r"Mine (\d)", ada.page(path))) == {"1", "2"}
    assert len(ada.call("GET", MINE)) == 3


def test_a_watcher_sees_the_same_whatever_the_hands_hold(api, settings):
    game, (_, _, watch) = create(api)
    stored, watcher = play_until(game, lambda game: game.move_count == 8), Visitor()
    settings.SECRET_KEY = "the key of another server"
    assert watcher.follow(f"#{stored.pk}.{watch['X-Seat-Token']}") == {"table": f"/jaipur{game}/"}
    assert "Watching" in watcher.page(f"/jaipur{game}/")
    api.refused(403, "SEAT_TOKEN_REQUIRED", "DELETE", game, headers=watch)
    assert watcher.refusal("POST", f"/jaipur{game}/delete/") == "NOT_OWNER"
    forget_what_was_seen(stored)
    before = fetch_all_answers(watcher, stored, [], watch)
    deal_again(stored, [0, 1], Random(1))
    assert load_game(game).match.position.players[0].hand != stored.match.position.players[0].hand
    assert fetch_all_answers(watcher, stored, [], watch) == before
    game, (first, _, watch) = create(api)
    api.call(200, "POST", f"{game}/players/0/resign", headers=first)
    api.call(200, "GET", f"{game}/replay", headers=watch)


def test_the_home_page_puts_what_waits_first_in_every_game(api_of, django_user_model):
    api = api_of("ada")
    api.call(201, "POST", "/api/games", {"id": "Homework"})
    api.call(201, "POST", "/worlds", {"slug": "studio"})
    ada = Visitor(django_user_model.objects.get())
    first, second = ada.start(name="First"), ada.start(name="Second")
    with assert_wakes(ada.client, "/"):
        ada.call("POST", f"{second}play/?market=camel")
    page = ada.page("/")
    assert re.findall("First|Second|Homework|studio", strip_markup(page)) == ["First", "Second", "studio", "Homework"]
    assert "<title>● Your turn (1)" in page
    assert first not in Visitor().page("/")


@pytest.mark.usefixtures("protected")
def test_a_guest_who_closed_the_tab_finds_the_game_at_home(admin_user):
    host, table, guest, seat = seat_two_friends(admin_user)
    back = Visitor()
    back.client.cookies.update({name: each for name, each in guest.client.cookies.items() if each["path"] == "/"})
    with assert_wakes(back.client, "/"):
        host.call("POST", f"{table}play/?market=camel")
    assert f'href="{seat}"' in back.page("/")
    back.page(seat, 302)  # The home page's cookie opens no seat.


def test_a_host_on_another_device_invites_and_the_arrival_refuses_no_move(admin_user):
    table, phone = Visitor(admin_user).start(), Visitor(admin_user)
    shown = phone.call("GET", f"{table}state/")["etag"]
    assert Visitor().follow(phone.link(table, "copy-invitation"))["table"].endswith("/players/1/")
    phone.call("POST", f"{table}play/?market=camel", **{"If-Match": shown})
    assert phone.refusal("POST", f"{table}play/?market=camel", **{"If-Match": shown}) == "STALE_VERSION"


def test_an_invitation_ends_with_its_game():
    host = Visitor()
    table = host.start()
    invitation = host.link(table, "copy-invitation")
    host.call("POST", f"{table}resign/")
    assert host.link(table, "copy-invitation") is None
    assert Visitor().follow(invitation)["error"] == "LINK_NOT_VALID"


def test_a_rematch_is_offered_in_the_lobby_and_outlives_the_old_game():
    host, table, friend, seat = seat_two_friends()
    host.call("POST", f"{table}resign/")
    with assert_wakes(friend.client, "/", "/jaipur/"):
        rematch = host.call("POST", f"{table}rematch/")
    delete = table.replace("players/0", "delete")
    assert friend.refusal("POST", delete) == "NOT_OWNER"
    assert 'hx-confirm="Delete' not in friend.page(seat)
    host.call("POST", delete)
    offer = find_offer(friend, "/jaipur/")
    assert offer == find_offer(friend, "/")
    assert host.refusal("POST", offer) == "LINK_NOT_VALID"
    assert friend.call("POST", offer) == friend.call("POST", offer) == rematch.replace("players/1", "players/0")
    assert friend.refusal("POST", rematch.replace("players/1", "delete")) == "NOT_OWNER"


@pytest.mark.parametrize("ending", ["delete", "players/1/resign"])
def test_a_withdrawn_rematch_is_not_offered_and_the_next_has_a_link(ending):
    host, table, friend, seat = seat_two_friends()
    host.call("POST", f"{table}resign/")
    rematch = host.call("POST", f"{table}rematch/")
    with assert_wakes(friend.client, "/", "/jaipur/", f"{seat}state/"):
        host.call("POST", rematch.replace("players/1", ending))
    assert find_offer(friend, "/jaipur/") is None
    assert "offers a rematch" not in friend.page(seat)
    again = host.call("POST", f"{table}rematch/")
    assert friend.follow(host.link(again, "copy-invitation")) == {"table": again.replace("players/1", "players/0")}


def test_seats_outlive_their_account_and_go_with_their_game(admin_client, django_user_model):
    ada = django_user_model.objects.create(username="ada")
    _, table, friend, seat = seat_two_friends(ada, name="Friday")
    assert "Friday" in admin_client.get("/admin/club/seat/").text
    ada.delete()
    friend.call("POST", f"{seat}resign/")
    assert Visitor().follow(f"#{load_game(table).pk}.{'0' * 32}")["error"] == "LINK_NOT_VALID"
    assert games.prune(before=timezone.now(), dry_run=False) == 1
    assert (Table.objects.count(), Seat.objects.count()) == (0, 0)


@pytest.mark.parametrize("logout", ["/logout/", "/admin/logout/"])
def test_a_logout_leaves_no_seat_of_the_account_to_the_computers_next_user(admin_user, logout):
    computer = Visitor()
    as_guest = computer.start(name="A guest’s")
    computer.client.force_login(admin_user)
    table = computer.start(name="Homework")
    computer.client.post(logout)
    computer.page(table, 403)
    assert "Homework" not in (home := computer.page("/"))
    assert f'href="{as_guest}"' in home
    computer.page(as_guest)
    Visitor(admin_user).page(table)
