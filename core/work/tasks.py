"""How an app describes its work. `GameConfig.list_tasks` hands these to the runner."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet


@dataclass(frozen=True)
class Job:
    """One row's piece of work."""

    id: int
    due: datetime
    failures: int = 0
    """This many attempts in a row have failed, not counting those that found the database out of reach."""
    load: float = 1
    """This many jobs of the task are due for each of its threads, or 1 if there are fewer."""


@dataclass(frozen=True)
class Task:
    name: str
    """The log shows this before a job's id, as in “The bot of Jaipur game”."""
    list_pending: Callable[[], QuerySet[Any, tuple[int, Any]]]
    """Return the id and the due time of each row that has work, now or later, soonest first and from an index."""
    run: Callable[[Job], None]
    """Do the work, and change in the same transaction what made it due. Check under a lock that it still is."""
    threads: int = 1
