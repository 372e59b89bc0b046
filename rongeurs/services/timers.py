"""A world's timer: setting it, and playing the turns that it makes due."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from club import quotas
from core.accounts.callers import OPERATOR, Caller
from core.db.transactions import write_transaction
from core.work.tasks import Job
from core.work.waking import announce_work, resume_work
from rongeurs.models import World
from rongeurs.rules.players import TIMER
from rongeurs.rules.timers import LONGEST_DELAY
from rongeurs.services import turns


def set_timer(*, slug: str, seconds: int | None, caller: Caller = OPERATOR) -> World:
    """Play a turn every `seconds` from now on, or stop. Repeating a running timer's pace does not put its turn off."""
    with write_transaction():
        world = World.objects.lock_for_update(slug)
        world.require_access(caller)
        if seconds and not world.every_seconds:
            quotas.TIMERS.require_room(world)
        if seconds != world.every_seconds or world.is_deserted:
            world.every_seconds, world.empty_turns = seconds, 0
            world.next_turn_at = None if seconds is None else timezone.now() + timedelta(seconds=seconds)
            world.save_changes("every_seconds", "next_turn_at", "empty_turns")
        if seconds is not None:
            announce_work()
    return world


def resume_timers(*worlds: World) -> None:
    """Call this on reading worlds, since a restarted `runserver` does not know of their timers."""
    if any(world.every_seconds for world in worlds):
        resume_work()


def list_timers() -> QuerySet[Any, tuple[int, datetime | None]]:
    return World.objects.filter(next_turn_at__isnull=False).order_by("next_turn_at").values_list("id", "next_turn_at")


def play_timed_turn(job: Job) -> None:
    """Play the turn that is due, unless it was missed or the timer rests, and store when the next one is."""
    with write_transaction():
        row = World.objects.filter(pk=job.id)
        world = row.select_for_update(no_key=True).first()
        start = timezone.now()
        if not (world and world.every_seconds and world.next_turn_at and world.next_turn_at <= start):
            return
        earliest = start
        is_resting = (world.is_deserted and not world.queue.exists()) or not quotas.EVENTS.has_room(world, lock=False)
        if (start - world.next_turn_at).total_seconds() <= LONGEST_DELAY and not is_resting:
            report = turns.play(slug=world.slug, player=TIMER)
            world.empty_turns = 0 if report.population or report.event_count else world.empty_turns + 1
            # The next turn follows neither a slow one nor a late one at once.
            earliest = max(timezone.now(), start + timedelta(seconds=world.every_seconds / 2))
        due = _find_next_beat(world.next_turn_at, world.every_seconds, after=earliest)
        row.update(next_turn_at=due, empty_turns=world.empty_turns)


def _find_next_beat(due: datetime, seconds: int, *, after: datetime) -> datetime:
    """Return the first time after `after` that is a whole number of intervals from `due`, so turns never drift."""
    interval = timedelta(seconds=seconds)
    return due + ((after - due) // interval + 1) * interval
