"""Whatever changes a table wakes those who wait for it."""

import pytest
from django.utils import timezone

from core.accounts.callers import OPERATOR
from jaipur.services import games, seats
from tests.following import assert_wakes, start_waiting
from tests.jaipur.games import load_game
from tests.jaipur.pages.visitors import Visitor, seat_two_friends
from tests.work import do_due_work, record_topics

pytestmark = pytest.mark.django_db


def test_moves_and_pruning_wake_every_reader_of_an_open_game(api, client, quick_thinking):
    with assert_wakes(client, "/jaipur/"):
        game = f"/games/{api.call(201, 'POST', '/games', {'name': 'x', 'opponent': 'easy'})['id']}"
    paths = [game, f"{game}/history", f"{game}/players/0", f"{game}/players/0/moves"]
    paths += [f"/jaipur{game}/state/", f"/jaipur{game}/players/0/state/"]
    with assert_wakes(client, "/jaipur/", *paths):
        client.post(f"{game}/players/0/take-camels")
    with assert_wakes(client, "/jaipur/", *paths):
        do_due_work()
    with assert_wakes(client, "/jaipur/", "/jaipur/?status=finished", *paths):
        client.post(f"{game}/players/0/resign")
    with assert_wakes(client, "/jaipur/?status=finished", f"{game}/replay", *paths):
        games.prune(before=timezone.now(), dry_run=False)


def test_a_friend_and_a_new_link_wake_the_host_and_no_stranger(client):
    host = Visitor()
    table = host.start()
    with record_topics() as announced:
        with assert_wakes(host.client, f"{table}state/", "/jaipur/"):
            Visitor().follow(host.link(table, "copy-invitation"))
        with assert_wakes(host.client, f"{table}state/", "/jaipur/"):
            seats.reissue_token(game_id=load_game(table).pk, seat=0)
    assert not announced & start_waiting(client, "/jaipur/")[1]


def test_a_finished_table_follows_its_rematch():
    host, table, friend, seat = seat_two_friends()
    host.call("POST", f"{table}resign/")
    with assert_wakes(friend.client, f"{seat}state/"):
        rematch = host.call("POST", f"{table}rematch/")
    with assert_wakes(friend.client, f"{seat}state/"):
        friend.call("POST", f"{seat}rematch/")
    shown = friend.ask("GET", f"{seat}state/")
    assert shown["ETag"] == shown.json()["etag"]
    with assert_wakes(friend.client, f"{seat}state/"):
        games.delete(caller=OPERATOR, game_id=load_game(rematch).pk, token=None)
    assert "Go to the rematch" in shown.json()["parts"]["scene"]
    assert "Go to the rematch" not in friend.call("GET", f"{seat}state/")["parts"]["scene"]
