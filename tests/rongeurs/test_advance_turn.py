import signal
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from rongeurs.services import turns
from tests.rongeurs.games import Game

pytestmark = pytest.mark.django_db(transaction=True)


def advance(*arguments):
    output = StringIO()
    call_command("advance_turn", *arguments, stdout=output, stderr=output)
    return output.getvalue().splitlines()


def test_it_plays_one_turn_of_the_default_world(game):
    game.add("rat", "Rex")
    assert advance() == ["Turn 1 of default: 1 entered, 0 eliminated, 1 in play."]
    assert game.names() == ["Rex"]


def test_it_plays_several_turns_of_another_world(api):
    Game.create(api, "other").add("rat", "Rex")
    lines = advance("--world", "other", "--turns", "11")
    assert (len(lines), lines[-1]) == (11, "Turn 11 of other: 0 entered, 1 eliminated, 0 in play.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--world", "nowhere"], "There is no world “nowhere”"),
        (["--turns", "0"], "not a whole number"),
        *((["--every", text], "not a number of seconds") for text in ("0", "nan", "inf", "soon")),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(CommandError, match=message):
        advance(*arguments)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_lets_the_turn_in_hand_finish(game, monkeypatch, number):
    def interrupt(turn):
        if turn.number == 3:
            signal.raise_signal(number)

    monkeypatch.setitem(turns.PHASES, "classic", (interrupt, *turns.PHASES["classic"]))
    assert len(advance("--every", "0.001")) == game.get("/worlds/default")["turnNumber"] == 3


def test_a_timer_outlasts_a_busy_database(monkeypatch):
    failures = [OperationalError("the database stayed locked")]

    def fail_once(turn):
        if failures:
            raise failures.pop()

    monkeypatch.setitem(turns.PHASES, "classic", (fail_once,))
    assert advance("--every", "0.001", "--turns", "1") == [
        "The turn will be tried again: the database stayed locked",
        "Turn 1 of default: 0 entered, 0 eliminated, 0 in play.",
    ]
