from itertools import count
from types import SimpleNamespace

import pytest

from core.quotas import rates
from core.quotas.allowances import Allowances

_days = count(30_000, 10)


@pytest.fixture
def clock(monkeypatch):
    """It stands 15 seconds into a day on which no other test has spent anything."""
    clock = SimpleNamespace(now=next(_days) * 86_400 + 15)
    monkeypatch.setattr(rates, "time", lambda: clock.now)
    monkeypatch.setattr(rates, "_allowances", Allowances())
    return clock


@pytest.fixture
def limit(db, settings, protected, clock):
    def set_limits(**maximums):
        settings.LUDOTHEQUE_MAX = settings.LUDOTHEQUE_MAX | maximums

    return set_limits
