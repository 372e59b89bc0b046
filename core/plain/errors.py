"""Refusals: the one way in which a rule, a service or a selector says no."""

from typing import Any

from core.plain.phrases import Phrase


class Refusal(Exception):
    """A request that cannot be granted, with a stable code and a sentence that names the cause.

    A plain `str` description is never translated: that is for the texts that a specification fixes.
    """

    status = 400

    def __init__(self, code: str, description: Phrase | str) -> None:
        super().__init__(code, description)
        self.code = code
        self.description = description

    def __str__(self) -> str:
        return str(self.description)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self.code, self.description)


def _rebuild(kind: type[Refusal], code: str, description: Phrase | str) -> Refusal:
    """Let a refusal cross a process boundary, whatever arguments its own class takes."""
    refusal = kind.__new__(kind)
    Refusal.__init__(refusal, code, description)
    return refusal


class Unauthenticated(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class NotAllowed(Refusal):
    status = 405


class Conflict(Refusal):
    status = 409


class Stale(Refusal):
    status = 412


class TooLarge(Refusal):
    status = 413


class Unprocessable(Refusal):
    status = 422


class TooMany(Refusal):
    status = 429
    retry_seconds = 60

    def __init__(self, code: str, description: Phrase | str, retry_seconds: int = retry_seconds) -> None:
        super().__init__(code, description)
        self.retry_seconds = retry_seconds


class Busy(Refusal):
    status = 503
