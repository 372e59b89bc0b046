"""When a world plays its own turns."""

from datetime import datetime, timedelta

LONGEST_INTERVAL = 7 * 24 * 3600
# A turn that is later than this was missed, and is not made up.
LONGEST_DELAY = timedelta(minutes=1)
# After this many turns on an empty stage a timer rests, so that a forgotten one does not write reports for ever.
EMPTY_TURNS_BEFORE_REST = 1000


def find_next_beat(due: datetime, seconds: int, *, after: datetime) -> datetime:
    """Return the first time after `after` that is a whole number of intervals from `due`, so that turns never drift."""
    interval = timedelta(seconds=seconds)
    return due + ((after - due) // interval + 1) * interval
