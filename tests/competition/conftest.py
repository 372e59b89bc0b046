from datetime import timedelta

import pytest
from django.db.models import DateTimeField
from django.utils import timezone

from core.work import pulse
from jaipur.services import bots


class Time:
    """The time of day, which moves only when a test says so."""

    def __init__(self):
        self.now = timezone.now()

    def pass_unserved(self, seconds):
        self.now += timedelta(seconds=seconds)

    def pass_served(self, seconds):
        """Let time go by on a server that is up."""
        for _ in range(round(seconds / pulse.PULSE_SECONDS)):
            self.pass_unserved(pulse.PULSE_SECONDS)
            pulse.send_pulse()


@pytest.fixture
def time(monkeypatch):
    clock = Time()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    monkeypatch.setattr(pulse, "_is_interrupted", False)
    # A field keeps the real `timezone.now` as its default.
    monkeypatch.setattr(
        DateTimeField, "get_default", lambda field: clock.now if field.has_default() else None, raising=False
    )
    return clock


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch, quick_thinking):
    monkeypatch.setattr(bots, "THINKING_SECONDS", 0)


@pytest.fixture
def people(api_of, settings):
    """`ada, bob = people("ada", "bob")` gives each one's API."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    return lambda *names: [api_of(name) for name in names]
