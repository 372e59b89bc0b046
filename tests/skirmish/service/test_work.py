"""Bots and clocks, which `work` runs."""

from datetime import datetime

import pytest
from django.db import connection
from django.utils import timezone

from club.selectors.tables import list_invitations, list_seats
from club.services.seats import follow_link
from core import thinking
from core.accounts.callers import OPERATOR
from core.work.tasks import Job
from skirmish import rules
from skirmish.bots import Level
from skirmish.models import SLUG, Move
from skirmish.selectors.games import ChosenMap, get_game
from skirmish.services import bots, turns
from skirmish.services.games import host_game
from tests.skirmish.games import CROWD, get_moves_path, load_game, set_position, start
from tests.work import do_due_work, record_topics

END = {"action": "end"}
WITH_PEOPLE, ALONE = bots.BOT_TASKS


def list_due(task):
    return [game_id for game_id, _ in task.list_pending()]


def start_with_bot_to_move(api, **options):
    game, _ = start(api, ["person", "hard"], **options)
    set_position(game, turn=1, order=(1, 0))
    return game


def test_bots_answer_a_person_and_then_wait(api):
    game, _ = start(api, ["easy", "person", "hard"])
    do_due_work()
    with record_topics() as topics:
        api.call(200, "POST", f"{game}/players/1/moves", END)
    assert ("work" in topics, do_due_work() >= 2) == (True, True)
    view = api.call(200, "GET", game)
    assert (view["currentPlayerIndex"], view["round"]) == (1, 2)


def test_bots_alone_play_the_same_game_to_its_end_from_the_same_seed(api):
    games = [start(api, ["easy", "hard"], seed=5)[0] for _ in range(2)]
    do_due_work()
    assert api.call(200, "GET", f"{games[0]}/replay") == api.call(200, "GET", f"{games[1]}/replay")


def test_bots_alone_take_turns_in_a_queue_that_people_do_not_wait_in(api):
    first, second = (start(api, ["easy", "easy"])[1]["id"] for _ in range(2))
    game, created = start(api, ["easy", "easy", "person"])
    set_position(game, turn=0)
    ALONE.run(Job(first, timezone.now()))
    assert (list_due(WITH_PEOPLE), list_due(ALONE)) == ([created["id"]], [second, first])
    api.call(200, "POST", f"{game}/players/2/resign")
    assert (list_due(WITH_PEOPLE), list_due(ALONE)) == ([], [second, first, created["id"]])
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "skirmish_due_bots" in ALONE.list_pending().explain()


@pytest.mark.django_db(transaction=True)
def test_a_bot_thinks_outside_any_transaction_without_the_seed_and_plays_only_if_nothing_changed(api, monkeypatch):
    game, asked = start_with_bot_to_move(api, seed=8_675_309), []

    def think(function, *arguments, seconds):
        asked.append((connection.in_atomic_block, "8675309" in repr(arguments)))
        api.call(200, "POST", f"{game}/players/0/resign")
        return [rules.END]

    monkeypatch.setattr(thinking, "think", think)
    do_due_work()
    assert (asked, list(Move.objects.values_list("action", flat=True))) == ([(False, False)], ["resign"])


def test_a_plan_that_fails_stores_nothing_and_the_easy_bot_takes_over(api, monkeypatch):
    game, levels = start_with_bot_to_move(api), []

    def plan(level, *details):
        levels.append(level)
        return [rules.END] if level is Level.EASY else [rules.END, rules.END]

    monkeypatch.setattr(bots, "plan_from_state", plan)
    for failures in range(2):
        with pytest.raises(rules.IllegalMove):
            WITH_PEOPLE.run(Job(load_game(game).pk, timezone.now(), failures))
    WITH_PEOPLE.run(Job(load_game(game).pk, timezone.now(), 2))
    assert (levels, Move.objects.count()) == ([Level.HARD, Level.HARD, Level.EASY], 1)


def read_left(api, game, time):
    deadline = datetime.fromisoformat(api.call(200, "GET", game)["deadline"])
    return round((deadline - time.now).total_seconds(), 1)


def test_each_move_has_the_whole_time_and_a_rivals_resignation_adds_none(api, time):
    game, created = start(api, 3, moveSeconds=4)
    time.pass_served(3)
    walk = min(api.call(200, "GET", get_moves_path(game))[:-1], key=lambda move: move.get("cost", 9))
    assert api.call(200, "POST", get_moves_path(game), walk)["currentPlayerIndex"] == created["order"][0]
    assert read_left(api, game, time) == 4
    time.pass_served(3)
    api.call(200, "POST", f"{game}/players/{created['order'][2]}/resign")
    assert read_left(api, game, time) == 1


def test_whoever_runs_out_leaves_unwatched_until_one_is_left(api, time):
    game, created = start(api, 3, moveSeconds=1)
    first, second, third = created["order"]
    time.pass_served(1.5)
    assert (do_due_work(), load_game(game).turn, read_left(api, game, time)) == (1, second, 1)
    time.pass_served(1.5)
    do_due_work()
    view = api.call(200, "GET", game)
    assert (view["winners"], view["result"], "deadline" in view) == ([third], {"reason": "time"}, False)
    history = api.call(200, "GET", f"{game}/history")
    assert [(each["playerIndex"], each["reason"]) for each in history] == [(first, "time"), (second, "time")]


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "k"}])
@pytest.mark.parametrize("work_looks_first", [False, True])
@pytest.mark.parametrize(
    ("seats", "place", "code", "left"),
    [(2, 0, "GAME_OVER", 1), (2, 1, "GAME_OVER", 1), (4, 0, "PLAYER_LEFT", 1), (4, 2, None, 2)],
)
def test_a_move_after_the_deadline_is_the_same_whether_or_not_work_has_looked(
    api, time, seats, place, code, left, work_looks_first, headers
):
    game, created = start(api, seats, moveSeconds=1)
    time.pass_served(1.5)
    if work_looks_first:
        do_due_work()
    answer = api.request("POST", f"{game}/players/{created['order'][place]}/resign", headers=headers)
    assert answer.json().get("error") == code
    reasons = [move["reason"] for move in api.call(200, "GET", f"{game}/history")]
    assert (reasons, do_due_work()) == (["time", "resigned"][:left], 0)


def test_a_bot_has_no_clock_and_moves_after_a_person_has_run_out(api, time):
    game, _ = start(api, ["person", "easy", "person"], moveSeconds=1)
    set_position(game, turn=0, order=(0, 1, 2))
    stored = load_game(game)
    stored.reset_clock(runs=True)
    stored.save()
    time.pass_served(1.5)
    do_due_work()
    assert (load_game(game).turn, read_left(api, game, time)) == (2, 1)
    assert "deadline" not in api.call(200, "POST", f"{game}/players/2/moves", END)


def test_the_clock_starts_when_the_last_friend_sits_down(db, time):
    game_id, _, token = host_game(caller=OPERATOR, chosen=ChosenMap(CROWD), bots=["", "", ""], move_seconds=5)
    for invitation in list_invitations(list_seats(SLUG, game_id), token).values():
        assert get_game(game_id).deadline is None
        follow_link(game=SLUG, game_id=game_id, token=invitation)
    assert (get_game(game_id).deadline - time.now).total_seconds() == 5


def test_the_clock_starts_when_staff_resign_for_the_friend_who_never_came(db, time):
    game_id, _, token = host_game(caller=OPERATOR, chosen=ChosenMap(CROWD), bots=["", "", ""], move_seconds=5)
    absent = 1 if get_game(game_id).turn == 2 else 2
    follow_link(game=SLUG, game_id=game_id, token=list_invitations(list_seats(SLUG, game_id), token)[3 - absent])
    turns.remove_player(game_id=game_id, seat=absent)
    assert (get_game(game_id).deadline - time.now).total_seconds() == 5
    assert not list_invitations(list_seats(SLUG, game_id), token)
