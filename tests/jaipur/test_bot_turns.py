"""When a bot moves. What it plays is tested in `bots/`."""

import pytest
from django.db import connection
from django.utils import timezone

from core import thinking
from core.work.tasks import Job
from jaipur import rules
from jaipur.bots import Level
from jaipur.models import Game, Move
from jaipur.rules import Card, Player
from jaipur.services import bots
from jaipur.services.turns import take_turn
from tests.jaipur.games import load_game, set_position, start
from tests.jaipur.rules.tables import cards, table


def seats_that_moved():
    return list(Move.objects.order_by("number").values_list("seat", flat=True))


@pytest.mark.usefixtures("prompt_bots")
@pytest.mark.parametrize("level", Level)
def test_a_bot_answers_a_move_or_begins(api, level):
    game, _ = start(api, opponent=level)
    api.call(200, "POST", f"{game}/players/0/take-camels")
    assert seats_that_moved() == [0, 1]
    api.call(200, "DELETE", game)
    start(api, opponent=level, botSeat=0)
    assert seats_that_moved() == [0]


@pytest.mark.usefixtures("prompt_bots")
@pytest.mark.parametrize(
    "path", ["{}", "{}/history", "{}/players/0", "{}/players/0/moves", "/jaipur{}/players/0/state/", "/jaipur{}/"]
)
def test_a_bot_that_nobody_is_running_moves_at_the_next_poll(api, path):
    game, _ = start(api, opponent="easy")
    take_turn(load_game(game), 0, rules.TakeCamels())
    api.request("GET", path.format(game), headers={"If-None-Match": load_game(game).etag})
    assert seats_that_moved() == [0, 1]


@pytest.mark.usefixtures("prompt_bots")
def test_a_bot_that_ends_a_round_and_loses_it_begins_the_next(api):
    game, _ = start(api, opponent="easy", rounds=3)
    position = table(market="mmmmm", deck="", turn=1)._replace(
        players=(Player(cards("c"), 0, tokens=(7, 7)), Player((), 0))
    )
    set_position(game, position)
    api.call(200, "GET", game)
    assert seats_that_moved() == [1, 1]
    assert (load_game(game).match.round, load_game(game).turn) == (2, 0)


@pytest.mark.parametrize("meanwhile", ["resigns", "deletes", "another worker moves"])
def test_a_bots_move_is_saved_only_if_the_game_has_not_changed(api, monkeypatch, meanwhile):
    game, _ = start(api, table(market="ggcmm", turn=1), opponent="easy")

    def think(function, budget, level, known, seed, seconds):
        if meanwhile == "another worker moves":
            take_turn(load_game(game), 1, rules.TakeCamels())
        else:
            api.call(200, *(("DELETE", game) if meanwhile == "deletes" else ("POST", f"{game}/players/0/resign")))
        return rules.TakeGood(Card.GOLD)

    monkeypatch.setattr(thinking, "think", think)
    bots.play_bot_move(game=load_game(game), deadline=0)
    assert not Move.objects.filter(action="take-good").exists()
    assert Move.objects.count() == Game.objects.count()


@pytest.mark.django_db(transaction=True)
def test_a_bot_thinks_outside_any_transaction_with_only_what_its_seat_knows(api, monkeypatch):
    position = table(turn=1)
    game, _ = start(api, position, opponent="hard")
    asked = []

    def think(function, budget, level, known, seed, seconds):
        asked.append((connection.in_atomic_block, level, known))
        return rules.TakeCamels()

    monkeypatch.setattr(thinking, "think", think)
    bots.play_bot_move(game=load_game(game), deadline=0)
    assert asked == [(False, Level.HARD, rules.build_knowledge(position, 1))]
    assert seats_that_moved() == [1]


def test_a_bot_whose_retry_has_failed_too_lets_the_simplest_one_play(api, monkeypatch):
    game, _ = start(api, table(turn=1), opponent="hard")
    levels = []

    def think(function, budget, level, *details, seconds):
        levels.append(level)
        raise ZeroDivisionError

    monkeypatch.setattr(thinking, "think", think)
    for failures in range(3):
        with pytest.raises(ZeroDivisionError):
            bots.BOT_MOVES.run(Job(load_game(game).pk, timezone.now(), failures))
    assert levels == [Level.HARD, Level.HARD, Level.EASY]


def test_the_due_bots_come_from_an_index(db):
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "jaipur_due_bots" in bots.BOT_MOVES.list_pending().explain()
