from datetime import datetime

import pytest
from django.db import OperationalError

from club.games import Terms
from club.models import Pulse, seat_tokens
from core.accounts.callers import OPERATOR
from core.work import pulse
from jaipur import rules
from jaipur.services import games, seats
from tests.competition.playing import play_move
from tests.jaipur.games import load_game, start
from tests.work import do_due_work, record_topics


def read_left(api, game, time):
    view = api.call(200, "GET", game)
    return pytest.approx((datetime.fromisoformat(view["deadline"]) - time.now).total_seconds(), abs=0.002)


def read_ending(api, game):
    view = api.call(200, "GET", game)
    return (view["result"]["reason"], view["winnerIndex"]) if "result" in view else None


@pytest.mark.parametrize("seconds", [0, 604_801, 1.5, "soon", True])
def test_a_clock_outside_its_range_is_refused(api, seconds):
    body = {"name": "x", "moveSeconds": seconds}
    assert "1 to 604800" in api.refused(400, "INVALID_OPTION", "POST", "/games", body)


def test_a_game_without_a_clock_shows_none_and_has_no_pulse_stored(api, time):
    game, _ = start(api)
    time.pass_served(1)
    assert {"deadline", "moveSeconds", "hints", "rated"}.isdisjoint(api.call(200, "GET", f"{game}/players/0"))
    assert not Pulse.objects.exists()


def test_each_move_has_the_whole_time_and_whoever_passes_it_loses_the_match_unwatched(api, time):
    game, _ = start(api, moveSeconds=3, rounds=3)
    assert read_left(api, game, time) == 3
    time.pass_served(2.5)
    play_move(api, f"{game}/players/0")
    assert read_left(api, f"{game}/players/1", time) == 3
    time.pass_served(3)
    assert do_due_work() == 0
    with record_topics() as topics:
        time.pass_served(0.5)
    assert ("work" in topics, do_due_work(), read_ending(api, game)) == (True, 1, ("time", 0))
    assert "deadline" not in api.call(200, "GET", game)
    assert [step["number"] for step in api.call(200, "GET", f"{game}/replay")] == [0, 1]


def test_a_game_lost_before_any_move_has_its_pages(api, client, time):
    game, _ = start(api, moveSeconds=1)
    time.pass_served(1.5)
    do_due_work()
    assert "You ran out of time." in client.get(f"/jaipur{game}/players/0/").text
    assert "Player 0 ran out of time." in client.get(f"/jaipur{game}/replay/").text


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "k"}])
@pytest.mark.parametrize("work_looks_first", [False, True])
def test_a_late_move_loses_whether_or_not_work_has_looked(api, time, work_looks_first, headers):
    game, _ = start(api, moveSeconds=2)
    time.pass_served(2)
    time.pass_unserved(0.45)
    if work_looks_first:
        pulse.send_pulse()
        assert do_due_work() == 1
    api.refused(400, "GAME_OVER", "POST", f"{game}/players/0/take-camels", headers=headers)
    assert (read_ending(api, game), api.call(200, "GET", f"{game}/history"), do_due_work()) == (("time", 1), [], 0)


def test_a_move_that_came_in_time_is_not_charged_for_its_wait_for_the_database(api, time):
    game, _ = start(api, moveSeconds=2)
    time.pass_served(2)
    received = time.now
    time.pass_served(0.5)
    games.play(game_id=load_game(game).pk, seat=0, action=rules.Action.TAKE_CAMELS, body={}, received=received)
    assert (do_due_work(), read_ending(api, game)) == (0, None)


def test_the_time_of_an_outage_is_given_back_and_work_alone_ends_no_game(api, time):
    game, _ = start(api, moveSeconds=30)
    time.pass_served(10)
    tag = api.request("GET", game)["ETag"]
    time.pass_unserved(600)
    assert do_due_work() == 0
    pulse.send_pulse()
    assert (do_due_work(), read_left(api, game, time)) == (0, 20)
    assert api.request("GET", game)["ETag"] != tag


def test_a_move_that_comes_before_the_first_pulse_after_an_outage_is_played(api, time):
    game, _ = start(api, moveSeconds=2)
    time.pass_served(1)
    time.pass_unserved(60)
    assert play_move(api, f"{game}/players/0")["status"] == "playing"
    pulse.send_pulse()
    assert read_left(api, game, time) == 2


def test_even_a_short_loss_of_the_database_leaves_time_to_connect_again(api, time, monkeypatch):
    game, _ = start(api, moveSeconds=1)
    time.pass_served(0.5)

    def fail():
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr("club.selectors.clocks.find_next_deadline", fail)
        patch.setattr(pulse.connection, "close", lambda: None)
        time.pass_served(0.5)
    time.pass_served(0.5)
    assert (do_due_work(), read_left(api, game, time)) == (0, 5)


def test_an_outage_does_not_save_a_clock_that_had_run_out_before_it(api, time):
    game, _ = start(api, moveSeconds=1)
    time.pass_served(1.5)
    time.pass_unserved(60)
    pulse.send_pulse()
    assert (do_due_work(), read_ending(api, game)) == (1, ("time", 1))


def test_a_slow_clock_is_stored_seldom_and_is_given_nothing_for_that(api, time):
    game, _ = start(api, moveSeconds=90)
    stored = set()
    for _ in range(50):
        time.pass_served(0.5)
        stored.add(Pulse.objects.get().time)
    other, _ = start(api, moveSeconds=20)
    time.pass_served(15)
    assert (len(stored), read_left(api, game, time), read_left(api, other, time)) == (3, 50, 5)


def test_a_built_in_bot_has_no_clock(api, time):
    game, _ = start(api, moveSeconds=1, opponent="easy", botSeat=0)
    assert "deadline" not in api.call(200, "GET", game)
    time.pass_served(3)
    assert (do_due_work(), read_left(api, game, time)) == (1, 1)


def test_the_clock_starts_when_the_last_seat_is_taken(db, time):
    host = seats.host_game(caller=OPERATOR, name="x", opponent=None, rounds=1, terms=Terms(move_seconds=5))
    assert games.play(game_id=host.game.pk, seat=0, token=host.token, action="take-camels", body={}).deadline is None
    time.pass_served(10)
    guest = seats.join(game_id=host.game.pk, token=seat_tokens.derive_invitation(host.token))
    assert (guest.game.deadline - time.now).total_seconds() == 5


def test_hints_can_be_turned_off(api, client):
    game, _ = start(api, hints=False)
    api.refused(403, "HINTS_OFF", "GET", f"{game}/players/0/hint")
    assert client.get(f"/jaipur{game}/players/0/hint/").status_code == 403
    assert api.call(200, "GET", game)["hints"] is False
