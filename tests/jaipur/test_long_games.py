"""What a long game's replay, history and table ask of the database."""

from contextlib import contextmanager
from copy import copy

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.plain.errors import NotFound
from jaipur.models import Game, Move
from jaipur.selectors import moves
from jaipur.services.turns import lose_on_time
from tests.jaipur.games import finish, play_until, start

pytestmark = pytest.mark.django_db


def store_long_game(api, length):
    """Finish a game, then repeat its first move's row ahead of the others until it has this many."""
    address, _ = start(api, seed=1)
    game = finish(address)
    played = list(game.moves.order_by("number"))
    rows = [copy(played[0]) for _ in range(length - len(played))] + played
    game.moves.all().delete()
    for number, row in enumerate(rows, 1):
        row.pk, row.number = None, number
    Move.objects.bulk_create(rows)
    Game.objects.filter(pk=game.pk).update(move_count=length)
    return address


@contextmanager
def count_work():
    """Count the statements, and the moves that they return."""
    work = {}
    with CaptureQueriesContext(connection) as queries:
        yield work
    statements = [query["sql"] for query in queries]
    work |= {"queries": len(statements), "moves": 0}
    with connection.cursor() as cursor:
        for statement in (each for each in statements if "jaipur_move" in each):
            assert "OFFSET" not in statement
            cursor.execute(statement)
            work["moves"] += len(cursor.fetchall())


@pytest.mark.parametrize("length", [300, 5000])
def test_a_step_costs_the_same_at_any_length_and_a_304_costs_one_query(api, client, length):
    game, late = store_long_game(api, length), length - 10
    for path, rows in {
        f"/jaipur{game}/replay/?step=0": 1,
        f"/jaipur{game}/replay/?step={late}": 2,
        f"/jaipur{game}/replay/?step=99999": 1,
        f"{game}/replay?offset={late}&limit=5": 6,
        f"{game}/history?offset={late}&limit=5": 5,
        f"{game}/history?since={late}": 10,
        f"/jaipur{game}/state/": 200,
    }.items():
        with count_work() as work:
            answer = client.get(path)
        assert (answer.status_code, work) == (200, {"queries": 2, "moves": rows}), path
        with count_work() as work:
            again = client.get(path, headers={"If-None-Match": answer["ETag"]})
        assert (again.status_code, work) == (304, {"queries": 1, "moves": 0}), path


@pytest.mark.parametrize("ending", ["played out", "time at the deal", "time at the second deal", "time in a round"])
def test_any_part_of_a_replay_is_that_part_of_the_whole(api, ending):
    done = {
        "played out": lambda game: game.finished,
        "time at the deal": lambda game: True,
        "time at the second deal": lambda game: game.match.round == 2,
        "time in a round": lambda game: game.move_count == 3,
    }
    game = play_until(start(api, rounds=3, seed=2)[0], done[ending])
    if not game.finished:
        lose_on_time(game)
    expected, played = [], list(game.moves.order_by("number"))
    for round in range(1, game.match.round + 1):
        own = [move for move in played if move.round == round]
        deal = own[0].position_before if own else None
        expected += [moves.Step(sum(move.round < round for move in played), round, None, deal)]
        expected += [moves.Step(move.number, round, move, move.position_after) for move in own]
    if ending != "played out":
        expected[-1] = expected[-1]._replace(position=game.match.position)

    assert moves.list_replay_steps(game) == expected
    assert moves.count_replay_steps(game) == len(expected)
    for offset in range(len(expected) + 2):
        limit = [1, 1, 0, 3, None][offset % 5] if 2 < offset < len(expected) - 2 else 1
        assert list(moves.iterate_replay_steps(game, limit, offset)) == expected[offset:][:limit]


def test_a_replay_is_refused_rather_than_cut_short_by_a_deletion(api):
    game = finish(start(api)[0])
    steps = moves.iterate_replay_steps(game)
    Game.objects.filter(pk=game.pk).delete()
    with pytest.raises(NotFound):
        list(steps)
