"""The server's time, from its `Date` headers. This machine's own date may be wrong, so it is never read."""

from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime


class ServerClock:
    """A header counts whole seconds, so each gives a range for the server's lead over `monotonic`.

    The clock keeps the top of what they all allow, and so never promises more time than there is.
    """

    def __init__(self) -> None:
        self._lead: float | None = None

    def note_date(self, header: str, sent: float, received: float) -> None:
        with suppress(ValueError):
            date = parsedate_to_datetime(header)
            second = date.replace(tzinfo=date.tzinfo or UTC).timestamp()
            least, most = second - received, second + 1 - sent
            # A lead outside the range is also what a clock that was set, or a machine that slept, leaves behind.
            if self._lead is None or not least <= self._lead <= most:
                self._lead = most

    def count_seconds_until(self, deadline: str, now: float) -> float | None:
        return None if self._lead is None else datetime.fromisoformat(deadline).timestamp() - (now + self._lead)
