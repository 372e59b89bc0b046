import pytest

from jaipur.services import bots
from tests.work import do_due_work


@pytest.fixture
def quick_thinking(monkeypatch, quick_thinking):
    """A bot's search ends at its first look at the clock."""
    monkeypatch.setattr(bots, "THINKING_SECONDS", 0)


@pytest.fixture
def prompt_bots(monkeypatch, quick_thinking):
    """A bot that is due moves before the request that woke it returns, though after that request read the game."""
    for name in ("announce_work", "resume_work"):
        monkeypatch.setattr(f"club.services.bots.{name}", do_due_work)
