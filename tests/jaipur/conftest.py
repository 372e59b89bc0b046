from random import Random

import pytest
from django.db import transaction

from jaipur import thinkers
from jaipur.bots import choose_move
from jaipur.services import bots


@pytest.fixture
def quick_thinking(monkeypatch):
    """Bots think in the test's process, bounded by iterations and not by time."""

    def think(question):
        return choose_move(question.level, question.known, Random(question.seed), iterations=1)

    monkeypatch.setattr(thinkers, "think", think)
    monkeypatch.setattr(thinkers, "warm_up", lambda: None)


@pytest.fixture
def prompt_bots(monkeypatch, quick_thinking):
    """A bot that is due moves before the request that woke it returns, though after that request read the game."""
    monkeypatch.setattr(transaction, "on_commit", lambda work, robust=False: work())
    monkeypatch.setattr(bots, "_schedule_once", lambda game, delay: bots.play_bot_move(game=game, deadline=0))
