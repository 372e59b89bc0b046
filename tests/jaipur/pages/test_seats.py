"""Invitations, links to a seat, cookies and rematches."""

import tracemalloc

import pytest

from club.pages import cookies
from jaipur.models import Game
from tests.jaipur.games import load_game
from tests.jaipur.pages.visitors import Visitor, seat_two_friends, strip_markup

pytestmark = pytest.mark.django_db


def seat_cookies(visitor):
    return [cookie for name, cookie in visitor.client.cookies.items() if name.startswith("jaipur-") and cookie.value]


def test_a_game_made_in_the_lobby_is_private_and_its_seat_is_a_guarded_cookie(api, settings):
    settings.SESSION_COOKIE_SECURE = True
    host = Visitor()
    table = host.start(opponent="hard", rounds="3", name=" ")
    game, (cookie,) = load_game(table), seat_cookies(host)
    assert (game.private, game.bot_level, game.match.rounds, game.name.split()[1]) == (True, "hard", 3, "Bazaar")
    assert [cookie[flag] for flag in ("httponly", "secure", "samesite", "path")] == [True, True, "Lax", "/jaipur/"]
    assert "no-store" in host.client.get(table)["Cache-Control"]
    assert api.call(200, "GET", "/games") == []
    assert "This seat is private" in Visitor().page(table, 403)
    api.call(200, "GET", f"/games/{game.pk}/players/0", headers={"X-Seat-Token": cookie.value})


@pytest.mark.parametrize(
    ("fields", "label"),
    [
        ({"name": "a/b"}, "Name of the game"),
        ({"opponent": "oracle"}, "Who is across the table?"),
        ({"rounds": "2"}, "How many rounds?"),
    ],
)
def test_a_bad_form_starts_nothing(fields, label):
    answer = Visitor().client.post("/jaipur/start/", fields, headers={"HX-Request": "true"})
    assert answer.status_code == 400
    assert f"“{label}”" in answer.json()["description"]
    assert not Game.objects.exists()


def test_an_invitation_works_once_and_never_shows_its_sender_the_other_hand(api):
    host, friend = Visitor(), Visitor()
    table = host.start()
    invitation, game = host.link(table, "copy-invitation"), load_game(table)
    sent = {"X-Seat-Token": invitation.rpartition(".")[2]}
    assert invitation.partition("#")[0] == "http://testserver/jaipur/join/"
    api.refused(403, "SEAT_TOKEN_REQUIRED", "GET", f"/games/{game.pk}/players/1", headers=sent)
    assert friend.follow(invitation) == {"table": f"/jaipur/games/{game.pk}/players/1/"} == friend.follow(invitation)
    api.refused(403, "SEAT_TOKEN_REQUIRED", "GET", f"/games/{game.pk}/players/1", headers=sent)
    assert Visitor().follow(invitation)["error"] == "LINK_NOT_VALID"
    assert host.follow(invitation) == {"table": table}
    assert host.link(table, "copy-invitation") is None
    host.page(f"/jaipur/games/{game.pk}/players/1/", 403)


def test_whoever_opens_an_invitation_is_asked_before_it_is_used_up():
    host = Visitor()
    table = host.start(name="Friday")
    invitation = host.link(table, "copy-invitation")
    assert "your own invitation" in host.follow(invitation, accept=False)["question"]
    assert "invited to “Friday”" in Visitor().follow(invitation, accept=False)["question"]
    assert host.link(table, "copy-invitation") == invitation
    host.page(host.follow(invitation)["table"])
    host.page(table)


@pytest.mark.parametrize("added", ["", ".", ").", "%20", "\n"])
def test_a_seats_link_opens_it_on_any_number_of_devices_however_it_was_pasted(added):
    host, phone = Visitor(), Visitor()
    table = host.start()
    assert phone.follow(host.link(table, "seat-link") + added, accept=False) == {"table": table}
    assert phone.link(table, "copy-invitation") == host.link(table, "copy-invitation") is not None


@pytest.mark.parametrize("fragment", [None, 5, "", "#1", "#1.short", f"#{'9' * 30}.{'a' * 32}", f"#999999.{'a' * 32}"])
def test_a_broken_link_is_refused(fragment):
    assert Visitor().refusal("POST", "/jaipur/join/", {"fragment": fragment}) == "LINK_NOT_VALID"


def test_a_huge_fragment_is_refused_in_little_memory():
    body, visitor = {"fragment": "%a" * 500_000}, Visitor()
    visitor.refusal("POST", "/jaipur/join/", {})  # A first request loads modules.
    tracemalloc.start()
    try:
        assert visitor.refusal("POST", "/jaipur/join/", body) == "LINK_NOT_VALID"
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_seats_and_invitations_do_not_depend_on_the_secret_key(settings):
    host = Visitor()
    table = host.start()
    invitation = host.link(table, "copy-invitation")
    settings.SECRET_KEY = "the key of another server"
    assert host.link(table, "copy-invitation") == invitation
    assert "table" in Visitor().follow(invitation)


@pytest.mark.usefixtures("protected", "quick_thinking")
def test_under_protected_access_a_guest_plays_their_seat_and_reaches_nothing_else(django_user_model):
    host, table, guest, seat = seat_two_friends(django_user_model.objects.create_user("ada"))
    game = f"/jaipur/games/{load_game(table).pk}/"
    host.call("POST", f"{table}play/?market=camel")
    assert 'hx-confirm="Delete' not in guest.page(seat)
    for method, path in [("GET", "state/"), ("GET", "preview/"), ("GET", "hint/"), ("POST", "resign/")]:
        guest.call(method, seat + path)
    guest.page(f"{game}replay/")
    guest.page(guest.call("POST", f"{seat}rematch/"))
    for method, path in [("GET", "/jaipur/"), ("POST", "/jaipur/start/"), ("GET", table), ("POST", f"{game}delete/")]:
        assert guest.refusal(method, path) == "AUTHENTICATION_REQUIRED"
    guest.client.force_login(django_user_model.objects.create_user("bob"))
    assert guest.refusal("POST", f"{game}delete/") == "NOT_OWNER"
    assert host.call("POST", f"{game}delete/") == "/jaipur/"
    assert Game.objects.get().owner.username == "ada"


def test_a_stranger_cannot_act_on_a_private_game():
    _, table, friend, _ = seat_two_friends()
    game = f"/jaipur/games/{load_game(table).pk}/"
    for method, paths in [("GET", ["", "state/", "preview/", "hint/"]), ("POST", ["play/", "resign/", "rematch/"])]:
        for path in paths:
            assert friend.refusal(method, table + path) == "SEAT_TOKEN_REQUIRED"
    for method, path in [("GET", ""), ("GET", "state/"), ("GET", "replay/"), ("POST", "delete/")]:
        assert Visitor().refusal(method, game + path) == "SEAT_TOKEN_REQUIRED"


def test_a_rematch_is_offered_once_and_swaps_the_seats():
    host, table, friend, seat = seat_two_friends(rounds="3", name="Friday")
    assert host.refusal("POST", f"{table}rematch/") == "GAME_NOT_OVER"
    seen = friend.call("POST", f"{seat}resign/")["etag"]
    offered = host.call("POST", f"{table}rematch/")
    assert "offers a rematch" in friend.call("GET", f"{seat}state/", **{"If-None-Match": seen})["parts"]["scene"]
    assert "Waiting for a second player" in host.page(offered)
    accepted, game = friend.call("POST", f"{seat}rematch/"), load_game(offered)
    assert (offered, accepted) == (f"/jaipur/games/{game.pk}/players/1/", f"/jaipur/games/{game.pk}/players/0/")
    assert (game.name, game.match.rounds, game.private) == ("Friday", 3, True)
    friend.call("POST", f"{accepted}play/?market=camel")
    host.page(accepted, 403)
    phone = Visitor()
    phone.follow(host.link(table, "seat-link"))
    assert phone.call("POST", f"{table}rematch/") == offered
    assert "Your turn" in phone.page(offered)
    assert Game.objects.count() == 2


@pytest.mark.usefixtures("prompt_bots")
def test_in_a_rematch_the_bot_begins():
    player = Visitor()
    table = player.start(opponent="easy")
    player.call("POST", f"{table}resign/")
    assert "The bot " in player.call("GET", player.call("POST", f"{table}rematch/") + "state/")["news"]
    assert Game.objects.filter(bot_seat=0, bot_level="easy", move_count=1).exists()


def test_the_lobby_lists_this_browsers_games_with_its_turn_first(api, django_assert_num_queries):
    host, table, friend, seat = seat_two_friends(name="First")
    host.call("POST", f"{table}play/?market=camel")
    host.call("POST", f"{host.start(name='Second')}resign/")
    host.start(name="Third", opponent="easy")
    api.call(201, "POST", "/games", {"name": "Open"})
    with django_assert_num_queries(3):
        lobby = host.page("/jaipur/")
    listed = [word for word in strip_markup(lobby).split() if word in ("First", "Second", "Third", "Open")]
    assert listed[:3] == ["Third", "First", "Second"]
    assert strip_markup(lobby).count("Your turn") == 1
    assert "First" not in Visitor().page("/jaipur/")
    shown = {"If-None-Match": host.ask("GET", "/jaipur/")["ETag"]}
    with django_assert_num_queries(3):
        assert host.ask("GET", "/jaipur/", **shown).status_code == 304
    friend.call("POST", f"{seat}resign/")
    assert "You won" in host.ask("GET", "/jaipur/", **shown).text


def test_a_browser_forgets_ended_games_first_and_never_one_in_progress(monkeypatch):
    monkeypatch.setattr(cookies, "MAX_SEAT_COOKIES", 3)
    player = Visitor()
    playing, ended, deleted = (player.start() for _ in range(3))
    assert player.refusal("POST", "/jaipur/start/") == "TOO_MANY_SEATS"
    assert Game.objects.count() == 3
    player.call("POST", f"{ended}resign/")
    load_game(deleted).delete()
    player.start()
    player.page(ended)
    player.start()
    player.page(ended, 403)
    player.page(playing)
    assert len(seat_cookies(player)) == 3
