"""Call the solver through a queue, so that many requests at once take neither all the memory nor all the threads."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Condition, Semaphore

from django.db import connection

from core.hosting.worker import THREADS
from core.plain.errors import Busy
from core.plain.phrases import Phrase
from mastermind import solver
from mastermind.rules import Row, Variant

MAX_RUNNING = 2
RUSH_SECONDS = 2.0


class Queue:
    """A few callers run at a time, and the others wait in a limited number of places.

    A waiting caller blocks one of the server's threads, so callers without a place are refused. A rush's first seconds
    are the exception: a whole class that asks at once is served by then, and should not be turned away.
    """

    def __init__(self, *, max_running: int, places: int, rush_seconds: float) -> None:
        self._run_slots = Semaphore(max_running)
        self._places = places
        self._rush_seconds = rush_seconds
        self._changed = Condition()
        self._places_taken = self._waiting_for_place = 0
        self._rush_ends = 0.0

    @contextmanager
    def take_turn(self) -> Iterator[None]:
        self._take_place()
        try:
            with self._run_slots:
                yield
        finally:
            with self._changed:
                self._places_taken -= 1
                self._changed.notify()

    def _take_place(self) -> None:
        with self._changed:
            if self._places_taken == self._waiting_for_place == 0:
                self._rush_ends = time.monotonic() + self._rush_seconds
            self._waiting_for_place += 1
            has_place = self._changed.wait_for(
                lambda: self._places_taken < self._places, self._rush_ends - time.monotonic()
            )
            self._waiting_for_place -= 1
            if not has_place:
                raise Busy("BUSY", Phrase("The coach is busy with other players. Try again in a moment."))
            self._places_taken += 1


queue = Queue(max_running=MAX_RUNNING, places=THREADS[connection.vendor] // 2, rush_seconds=RUSH_SECONDS)


def advise(variant: Variant, history: Sequence[Row], max_guesses: int | None = None) -> solver.Advice:
    with queue.take_turn():
        return solver.advise(variant, history, max_guesses)


def review(variant: Variant, rows: Sequence[Row], max_guesses: int | None = None) -> solver.Review:
    with queue.take_turn():
        return solver.review(variant, rows, max_guesses)
