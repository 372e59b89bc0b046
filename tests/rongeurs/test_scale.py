"""What a turn and the busiest routes ask of the database."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.accounts.callers import OPERATOR
from core.live.changes import CHANNEL
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal
from rongeurs.services import queue, turns, worlds
from tests.rongeurs import states

pytestmark = pytest.mark.django_db
TYPES = ["hamster", "chinchilla", "rat"]


def count_statements(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]


def count_statements_by_turn(ruleset, size):
    """Count the statements of each turn, from entry to elimination. The cast is made of alike groups of six."""
    slug = f"w{size}"
    worlds.create(caller=OPERATOR, slug=slug, ruleset=ruleset, seed=1)
    names = [f"{chr(0x4E00 + place // 6)}{place}" for place in range(size)]
    cast = [Addition(name, TYPES[place % 3], 1) for place, name in enumerate(names)]
    queue.append(slug=slug, requests=[*cast, *map(ContactRequest, names[1::3], names[2::3])])
    counts = []
    for turn in range(1, 13):
        if ruleset == "career" and turn < 4:
            actions = [Action(sender, "SC", target) for sender, target in zip(names[6::6], names[9::6], strict=True)]
            queue.append(slug=slug, requests=[Proposal(str(turn), "A"), *(actions if turn == 3 else [])])
        counts.append(len(count_statements(lambda: turns.play(slug=slug))))
    assert states.read_api_state(slug)["characters"] == []
    return counts


@pytest.fixture
def few_parameters():
    def check(execute, sql, parameters, many, context):
        assert many or len(parameters or ()) < 20, sql
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(check):
        yield


@pytest.mark.usefixtures("few_parameters")
@pytest.mark.parametrize("ruleset", ["classic", "career"])
def test_neither_statements_nor_parameters_grow_with_the_cast(ruleset):
    assert count_statements_by_turn(ruleset, 1200) == count_statements_by_turn(ruleset, 60)
    states.check_keys()


def test_a_steady_classic_turn_loads_no_character(game):
    game.add("chinchilla", "Joe")
    game.add("hamster", "Bob")
    game.play()
    asked = [sql for sql in count_statements(game.play) if not sql.startswith(("SET LOCAL", "PRAGMA"))]
    assert sum(CHANNEL in sql for sql in asked) == 1
    assert len([sql for sql in asked if CHANNEL not in sql]) == 9
    assert not any("name" in sql for sql in asked if "rongeurs_character" in sql)


def test_reading_a_character_takes_one_query_and_queueing_one_takes_two(game):
    assert len(count_statements(lambda: game.add("rat", "Rex"))) == 2
    game.play()
    assert len(count_statements(lambda: game.character("Rex"))) == 1


def test_queueing_a_movie_or_an_action_takes_two_queries(career):
    assert len(count_statements(lambda: career.propose("Sawdust"))) == 2
    assert len(count_statements(lambda: career.act("Bob", "RS"))) == 2


def test_no_list_takes_a_query_a_row(career):
    paths = ["/characters", "/movies", "/lawsuits", "/queue", "/turns", "/turns/1", "/hamstagram/Joe", "/rattedin/Joe"]
    career.add("chinchilla", "Joe")
    counts = []
    for wave in range(3):
        career.add("hamster", f"H{wave}", f"I{wave}")
        career.add("rat", f"R{wave}")
        career.ask("Joe", f"R{wave}")
        career.propose(f"M{wave}")
        career.act(f"H{wave - 1}", "FR", f"I{wave - 1}")
        career.play()
        counts.append([len(count_statements(lambda path=path: career.get(path))) for path in paths])
    assert counts[0] == counts[2]
    assert max(counts[2]) <= 4
