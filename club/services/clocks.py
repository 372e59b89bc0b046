"""Keeping the pulse, giving back the time of an outage, and ending the games whose clock has run out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import TypeVar

from django.utils import timezone

from club.models import Pulse, Refereed
from club.rules.clocks import RECONNECT_SECONDS, get_pace, is_outage
from club.selectors import clocks
from core.db.rows import find, update
from core.db.transactions import write_transaction
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.work.pulse import is_interrupted
from core.work.tasks import Job, Task
from core.work.waking import announce_work

_Game = TypeVar("_Game", bound=Refereed)


class TimeIsUp(Refusal):
    """Whoever catches this outside the move's transaction ends the game, so that the next read agrees with it."""

    def __init__(self, received: datetime, *, plays_on: bool = False) -> None:
        if plays_on:
            super().__init__("PLAYER_LEFT", Phrase("You have left the game: the time for this move ran out."))
        else:
            super().__init__("GAME_OVER", Phrase("The game is over: the time for this move ran out."))
        self.received = received


def require_in_time(game: Refereed, received: datetime) -> None:
    if clocks.is_late(game, received):
        raise TimeIsUp(received)


@contextmanager
def end_game_if_late(model: type[_Game], game_id: int, lose_on_time: Callable[[_Game], None]) -> Iterator[None]:
    """Store the loss that a late move has found. This goes around the transaction that its refusal rolls back."""
    try:
        yield
    except TimeIsUp as refusal:
        with write_transaction():
            game = find(model, "id", game_id, lock=True)
            if game and clocks.is_late(game, refusal.received):
                lose_on_time(game)
        raise


def build_clock_task(name: str, model: type[_Game], lose_on_time: Callable[[_Game], None]) -> Task:
    """Return the task that calls `lose_on_time` with each locked game whose player to move has run out of time."""

    def run(job: Job) -> None:
        with write_transaction():
            game, pulse = find(model, "id", job.id, lock=True), clocks.find_last_pulse()
            if game and pulse and game.is_past_deadline(pulse):
                lose_on_time(game)

    return Task(name, lambda: clocks.list_run_out(model), run)


def store_pulse() -> bool:
    """Note that requests are being answered, if a clock runs. Return whether one does."""
    deadline = clocks.find_next_deadline()
    if deadline is None:
        return False
    now, last = timezone.now(), clocks.find_last_pulse()
    pace = timedelta(seconds=get_pace((deadline - now).total_seconds()))
    if last and last <= now < last + pace and not is_interrupted():
        return True  # Another worker has just done it.
    with write_transaction():
        pulse, is_new = Pulse.objects.select_for_update().get_or_create(pk=clocks.PULSE_ID, defaults={"time": now})
        now, last = timezone.now(), None if is_new else pulse.time
        # No clock is owed anything for a silence that is too short for one that is about to run out.
        if not last or is_interrupted() or is_outage((now - last).total_seconds(), 0):
            _give_time_back(last, now)
        pulse.time = now
        update(pulse, "time")
        if deadline < now:
            announce_work()
    return True


def _give_time_back(last: datetime | None, now: datetime) -> None:
    for model in clocks.list_refereed_models():
        running = model._default_manager.filter(deadline__isnull=False).order_by("pk")
        for seen in running.only("deadline", "modified"):
            # Only the games that are owed time are locked, and a move may have come in between.
            game = find(model, "id", seen.pk, lock=True) if clocks.measure_outage(seen, last, now) else None
            if game and game.deadline and (owed := clocks.measure_outage(game, last, now)):
                earliest = now + timedelta(seconds=RECONNECT_SECONDS)
                game.deadline = max(game.deadline + timedelta(seconds=owed), earliest)
                game.save_changes("deadline")
