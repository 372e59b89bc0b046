"""The sign of life of a process that answers requests. `work` gives none, since it can run while nobody is served."""

from django.db import InterfaceError, OperationalError, connection

from core.games import get_storing_apps

PULSE_SECONDS = 0.5

_is_interrupted = False


def note_interruption() -> None:
    global _is_interrupted
    _is_interrupted = True


def is_interrupted() -> bool:
    """Tell whether this process has just started, or has lost its database, since its last pulse."""
    return _is_interrupted


def send_pulse() -> bool:
    """Tell the apps that requests are being answered, and return whether any of them has a use for the next pulse."""
    global _is_interrupted
    try:
        answers = [app.note_pulse() for app in get_storing_apps()]
    except (OperationalError, InterfaceError):
        note_interruption()  # The requests and `work` report the database's absence.
        connection.close()
        return True
    _is_interrupted = False
    return any(answers)
