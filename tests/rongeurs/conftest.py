import pytest

from tests.rongeurs.games import Game


@pytest.fixture
def game(api):
    """The world of the contract routes."""
    return Game(api)


@pytest.fixture
def career(api):
    return Game.create(api, "studio", "career")
