import pytest

from core.accounts.callers import Caller
from mastermind import services
from tests.mastermind.pegs import pegs


@pytest.fixture(autouse=True)
def _think_here(request):
    if "real_thinking" not in request.fixturenames:
        request.getfixturevalue("quick_thinking")


@pytest.fixture
def real_thinking():
    """The solver runs in a thinker's process, as on a server."""


@pytest.fixture
def start(db):
    """`start("rgby", "rrgg")` stores the game g1 with that code, then makes those guesses."""

    def start_game(code, *guesses, name="g1", owner=None, **options):
        game = services.create(caller=Caller(owner and owner.pk), name=name, code=pegs(code), **options)
        for guess in guesses:
            game = services.play_guess(name=name, pegs=pegs(guess))
        return game

    return start_game
