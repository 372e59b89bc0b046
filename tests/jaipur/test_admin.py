"""The admin, and the app's part in `demo`, `prune` and `restore`."""

import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from jaipur.models import Game, Move
from tests.jaipur.games import finish, load_game, play_until, start
from tests.jaipur.pages.visitors import Visitor, seat_two_friends, strip_markup
from tests.jaipur.rules.tables import table

GAMES, MOVES = "/admin/jaipur/game/", "/admin/jaipur/move/"
CONFIG = apps.get_app_config("jaipur")


def press(admin_client, action, *chosen):
    form = {"action": action, "_selected_action": [game.pk for game in chosen], "confirmed": "yes"}
    return admin_client.post(GAMES, form, follow=True)


def test_a_game_is_shown_as_a_person_reads_it(api, admin_client):
    game, (seat, _) = start(api, table(hand="dlll", herd=2), private=True)
    api.call(200, "POST", f"{game}/players/0/sell", {"good": "leather", "count": 3}, seat)
    page = admin_client.get(f"{GAMES}{load_game(game).pk}/change/").text
    for told in (
        "Market diamonds gold cloth camel camel",
        "Player 0 diamonds 2 camels · 11 points 2",
        "Player 1 cloth leather No camel",
        "Deck (5) leather spice silver leather spice",
        "Player 0 sold 3 leather for 9 and a bonus.",
    ):
        assert told in strip_markup(page)
    assert load_game(game).token_hash_0 not in page
    assert "Player 0 diamonds leather leather leather" in strip_markup(
        admin_client.get(f"{MOVES}{Move.objects.get().pk}/change/").text
    )


def test_no_page_makes_a_query_a_row(api_of, admin_client):
    ada = api_of("ada")
    first, _ = start(ada)

    def queries():
        with CaptureQueriesContext(connection) as made:
            for path in (GAMES, MOVES, f"{GAMES}{load_game(first).pk}/change/"):
                assert admin_client.get(path).status_code == 200
        return len(made)

    play_until(first, lambda game: game.move_count == 1)
    few = queries()
    for game in (first, start(ada, rounds=3)[0], start(ada, opponent="easy", private=True)[0]):
        finish(game)
    assert queries() == few


def test_games_are_found_by_name_id_and_status_and_moves_by_game(api, admin_client):
    sought, other = (load_game(start(api, name=name)[0]) for name in ("Friday", "Sunday"))
    finish(sought.pk)
    play_until(other.pk, lambda game: game.move_count == 2)
    for query in ("q=frid", f"q={sought.pk}", "status__exact=finished"):
        assert list(admin_client.get(f"{GAMES}?{query}").context["cl"].result_list) == [sought]
    assert admin_client.get(f"{MOVES}?game__id__exact={other.pk}").context["cl"].result_count == 2


def test_staff_reissue_a_lost_seat_and_the_old_link_stops_working(admin_client):
    host, own, friend, lost = seat_two_friends()
    answer = press(admin_client, "reissue_seat_1", load_game(lost))
    link = re.search(r'class="seat-link" readonly value="([^"]+)"', answer.text)[1]
    assert "no-store" in answer["Cache-Control"]
    assert Visitor().follow(link) == {"table": lost}
    friend.page(lost, 403)
    host.page(own)


def test_reissuing_the_invited_seat_cancels_the_invitation(admin_client):
    host = Visitor()
    own = host.start()
    invitation = host.link(own, "copy-invitation")
    press(admin_client, "reissue_seat_1", load_game(own))
    assert Visitor().follow(invitation)["error"] == "LINK_NOT_VALID"


def test_a_rematch_does_not_give_back_a_seat_that_was_reissued(admin_client):
    host, own, _, _ = seat_two_friends()
    host.call("POST", f"{own}resign/")
    press(admin_client, "reissue_seat_1", load_game(host.call("POST", f"{own}rematch/")))
    assert host.refusal("POST", f"{own}rematch/") == "SEAT_TOKEN_REQUIRED"


@pytest.mark.parametrize(
    ("options", "reason"), [({}, "is open"), ({"private": True, "opponent": "easy"}, "A bot sits")]
)
def test_a_seat_that_has_no_link_is_refused_and_no_other_link_is_lost(api, admin_client, options, reason):
    chosen = [load_game(start(api, **each)[0]) for each in ({"private": True}, options)]
    assert reason in press(admin_client, "reissue_seat_1", *chosen).text
    assert load_game(chosen[0].pk).token_hashes == chosen[0].token_hashes
    assert not LogEntry.objects.exists()
    assert "reissue_seat_1" not in admin_client.get(f"{GAMES}{chosen[1].pk}/change/").text
    assert "reissue_seat_1" in admin_client.get(f"{GAMES}{chosen[0].pk}/change/").text


def test_deleting_a_game_takes_its_moves_and_leaves_its_rematch(admin_client):
    host, own, _, _ = seat_two_friends()
    host.call("POST", f"{own}resign/")
    rematch = host.call("POST", f"{own}rematch/")
    assert admin_client.post(f"{MOVES}{Move.objects.get().pk}/delete/", {"post": "yes"}).status_code == 403
    admin_client.post(f"{GAMES}{load_game(own).pk}/delete/", {"post": "yes"})
    assert (Game.objects.count(), Move.objects.count()) == (1, 0)
    host.page(rematch)


def test_the_demo_adds_only_what_is_missing(api):
    assert not CONFIG.holds_data()
    assert CONFIG.fill_demo().startswith("added 3 ")
    assert CONFIG.holds_data()
    waiting, _, ended = (f"/games/{game['id']}" for game in api.call(200, "GET", "/games?status=all"))
    assert len(api.call(200, "GET", f"{ended}/replay")) > 20
    api.call(200, "POST", f"{waiting}/players/0/take-camels")
    before = list(Game.objects.order_by("id").values())
    assert CONFIG.fill_demo().startswith("added 0 ")
    assert list(Game.objects.order_by("id").values()) == before


def test_prune_deletes_only_the_games_that_ended_before_the_date(api, monkeypatch):
    monkeypatch.setattr("club.services.games._PRUNE_BATCH_SIZE", 2)
    playing, *old, recent = (start(api)[0] for _ in range(5))
    for game in (*old, recent):
        api.call(200, "POST", f"{game}/players/0/resign")
    now = timezone.now()
    Game.objects.exclude(pk=load_game(recent).pk).update(modified=now - timedelta(days=9))
    assert [CONFIG.prune(before=now - timedelta(days=5), dry_run=dry) for dry in (True, False, False)] == [3, 3, 0]
    assert (set(Game.objects.all()), Move.objects.count()) == ({load_game(playing), load_game(recent)}, 1)
