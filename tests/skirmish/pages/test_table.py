"""The board's state, its moves, its links and its replay."""

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from skirmish.pages.replay import BATCH_LENGTH
from skirmish.pages.state import MOST_STEPS
from tests.jaipur.pages.visitors import strip_markup
from tests.skirmish.games import load_game, start
from tests.skirmish.pages.visitors import Visitor, get_address
from tests.work import do_due_work

pytestmark = pytest.mark.django_db
END, RESIGN = {"action": "end"}, {"action": "resign"}


def test_one_screen_plays_each_of_its_seats_and_a_repeat_is_refused():
    visitor = Visitor()
    table = visitor.start("here")
    seen = visitor.read(table)
    state = visitor.play(table, END, state=seen).json()
    assert (state["held"], state["myTurn"], [step["number"] for step in state["steps"]]) == ([0, 1], True, [1])
    assert state["resigner"] == state["field"]["currentPlayerIndex"] != seen["field"]["currentPlayerIndex"]
    assert visitor.play(table, END, state=seen).json()["error"] == "STALE_VERSION"
    assert visitor.ask("GET", f"{table}state/", **{"If-None-Match": state["etag"]}).status_code == 304


def test_each_friend_has_a_link_and_an_arrival_refuses_no_move():
    host, friend = Visitor(), Visitor()
    table = host.start("friend", "friend", "easy", map="sample-15")
    seen = host.read(table)
    assert seen["words"]["holders"] == ["You", "Not here yet", "Not here yet", "Easy bot"]
    seat = friend.follow(host.link(table, "copy-invitation-2"))["table"]
    assert seat.endswith("/players/2/")
    assert host.read(table)["etag"] != seen["etag"]
    assert (host.link(table, "copy-invitation-2"), friend.link(seat, "copy-invitation-1")) == (None, None)
    assert friend.play(seat, RESIGN, seat=0).json()["error"] == "SEAT_TOKEN_REQUIRED"
    left = host.play(table, RESIGN, seat=0, state=seen).json()
    assert (left["resigner"], left["finished"], left["steps"][0]["move"]["text"]) == (None, False, "Fox resigned.")


def test_a_watch_link_needs_no_account_and_plays_nothing(admin_user, protected):
    host, watcher = Visitor(admin_user), Visitor()
    table = host.start("here")
    watch = watcher.follow(host.link(table, "watch-link"))["table"]
    state = watcher.read(watch)
    assert (state["choices"], state["held"], state["resigner"]) == ([], [], None)
    assert "data-copy" not in watcher.page(watch)
    assert watcher.play(table, END, state=state).status_code == 401
    assert watcher.refusal("GET", f"{watch}replay/steps/") == "GAME_NOT_OVER"
    host.play(table, RESIGN)
    assert len(watcher.embedded(f"{watch}replay/")["steps"]) == 2


def test_the_end_says_why_and_a_rematch_seats_the_same_people():
    host, friend = Visitor(), Visitor()
    table = host.start("friend")
    seat = friend.follow(host.link(table, "copy-invitation-1"))["table"]
    friend.play(seat, RESIGN, seat=1)
    assert strip_markup(host.read(table)["parts"]["notices"]).startswith("You won Owl resigned.")
    assert host.call("POST", f"{table}rematch/").endswith("/players/1/")
    notices = strip_markup(friend.read(seat)["parts"]["notices"])
    assert notices.startswith("Fox won")
    assert "Accept the rematch" in notices
    assert friend.read(friend.call("POST", f"{seat}rematch/"))["words"]["holders"] == ["You", "A person"]


def test_a_clock_is_shown_and_its_loss_is_told(time):
    visitor = Visitor()
    table = visitor.start("here", move_seconds=5)
    assert "data-deadline" in visitor.read(table)["parts"]["timing"]
    time.pass_served(10)
    do_due_work()
    assert "ran out of time." in visitor.read(table)["parts"]["notices"]


def test_a_new_page_acts_out_the_moves_that_came_before_its_players_first(api):
    address, created = start(api)
    first, second = created["order"]
    api.call(200, "POST", f"{address}/players/{first}/moves", END)
    pages = [Visitor().embedded(f"/skirmish/games/{created['id']}/players/{seat}/") for seat in (first, second)]
    assert [(len(page["log"]), len(page["state"]["steps"])) for page in pages] == [(1, 0), (0, 1)]
    assert pages[1]["field"]["currentPlayerIndex"] == first
    assert f'/players/{second}/"' in pages[0]["state"]["parts"]["timing"]


def test_a_long_game_costs_the_same_to_follow_and_to_replay_at_any_step(api):
    address, created = start(api, ["easy", "easy"], seed=3)
    do_due_work()
    visitor, watch, last = Visitor(), f"/skirmish/games/{created['id']}/", load_game(address).move_count
    assert last > MOST_STEPS
    for since in ("0", "-5"):
        assert [step["number"] for step in visitor.read(watch, since)["steps"]][:: MOST_STEPS - 1] == [
            last - MOST_STEPS + 1,
            last,
        ]
    assert visitor.read(watch, "9" * 30)["steps"] == visitor.read(watch, "x")["steps"] == []
    assert "was the first to 3 knock-outs." in visitor.page(f"{watch}replay/")
    for number in (BATCH_LENGTH + 1, 2 * BATCH_LENGTH, last):
        with CaptureQueriesContext(connection) as queries:
            numbers = [step["number"] for step in visitor.call("GET", f"{watch}replay/steps/?step={number}")["steps"]]
        assert {number - 1, number} <= set(numbers)
        assert (len(numbers) <= BATCH_LENGTH + 1, len(queries)) == (True, 2)


def test_only_the_host_deletes_a_game():
    host, friend = Visitor(), Visitor()
    table = host.start("friend")
    friend.follow(host.link(table, "copy-invitation-1"))
    path = f"/skirmish/games/{load_game(get_address(table)).pk}/delete/"
    assert (friend.refusal("POST", path), host.call("POST", path)) == ("NOT_OWNER", "/skirmish/")
    assert host.refusal("GET", f"{table}state/") == "GAME_NOT_FOUND"


def test_a_rated_table_names_its_players_and_has_no_deletion(people):
    ada, bob = people("ada", "bob")
    challenge = ada.call(201, "POST", "/api/challenges", {"game": "skirmish", "opponent": "bob"})
    accepted = bob.call(200, "POST", f"/api/challenges/{challenge['id']}/accept")
    visitor, table = (
        Visitor(User.objects.get(username="bob")),
        f"/skirmish/games/{accepted['gameId']}/players/{accepted['path'][-1]}/",
    )
    assert sorted(visitor.read(table)["words"]["holders"]) == ["You", "ada"]
    assert ("It is rated" in visitor.page(table), "/delete/" in visitor.page(table)) == (True, False)


def test_a_host_is_warned_of_their_own_invitation_in_another_tab_and_on_another_device():
    account = User.objects.create_user("ada")
    host = Visitor(account)
    table = host.start("friend")
    invitation = host.link(table, "copy-invitation-1")
    for visitor in (host, Visitor(account)):
        prompt = visitor.follow(invitation, accept=False)
        assert "your friend cannot" in prompt["question"]
        assert prompt["verb"] == "Take my friend’s seat too"
    assert Visitor().follow(invitation)["table"].endswith("/players/1/")
