"""What a silence of the server's pulse means for a clock. Every value is in seconds."""

MOST_MOVE_SECONDS = 604_800
# After an outage, a player has at least this long to connect again.
RECONNECT_SECONDS = 5
_NEAR_SECONDS = 60
_QUICK_PACE, _SLOW_PACE = 0.4, 10
_TOLERANCE = 1.6


def get_pace(left: float) -> float:
    """Return how often the pulse is stored while a clock has this long to run. A slow game spares the disk."""
    return _QUICK_PACE if left < _NEAR_SECONDS else _SLOW_PACE


def is_outage(silence: float, left: float) -> bool:
    """Tell whether a silence, which began when a clock had `left` to run, is longer than a server that is up keeps."""
    return silence > get_pace(left) + _TOLERANCE
