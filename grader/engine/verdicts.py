"""These exceptions end a scenario before its last step."""

from core.plain.phrases import Phrase
from grader.engine.requests import Call


class Mismatch(Exception):
    """The answer to `call` is wrong. `expected` and `got` are phrases, or values that a report shows as JSON."""

    def __init__(self, call: Call, why: Phrase, expected: object, got: object, *, fault: str | None = None) -> None:
        super().__init__(why)
        self.call = call
        self.why = why
        self.expected = expected
        self.got = got
        self.fault = fault
        self.story: str | None = None  # This story fails instead of the one being played.
        self.route_is_missing = False


class Skipped(Exception):
    """The scenario shows nothing either way, for instance because the server's draws did not give its position."""


class Stopped(Exception):
    """No more requests can be sent, because the server is gone or the run's time is up."""

    def __init__(self, why: Phrase) -> None:
        super().__init__(why)
        self.why = why
