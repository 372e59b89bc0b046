"""The solver as the server calls it: in turns, so that a crowd takes neither all the memory nor all the threads."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Condition, Semaphore

from django.db import connection

from core.hosting.server import THREADS
from core.plain.errors import Busy
from core.plain.phrases import Phrase
from mastermind import solver
from mastermind.rules import Row, Variant

THINKING_AT_ONCE = 2
RUSH_SECONDS = 2.0


class Queue:
    """Callers think a few at a time, and the others wait in a limited number of places.

    Whoever waits holds one of the server's threads, so those without a place are refused. The first seconds of a rush
    are the exception: a whole class that asks at once is served by then, and should not be turned away.
    """

    def __init__(self, *, thinking: int, places: int, rush_seconds: float) -> None:
        self._thinking = Semaphore(thinking)
        self._places = places
        self._rush_seconds = rush_seconds
        self._changed = Condition()
        self._placed = self._standing = 0
        self._rush_ends = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        self._take_place()
        try:
            with self._thinking:
                yield
        finally:
            with self._changed:
                self._placed -= 1
                self._changed.notify()

    def _take_place(self) -> None:
        with self._changed:
            if self._placed == self._standing == 0:
                self._rush_ends = time.monotonic() + self._rush_seconds
            self._standing += 1
            found = self._changed.wait_for(lambda: self._placed < self._places, self._rush_ends - time.monotonic())
            self._standing -= 1
            if not found:
                raise Busy("BUSY", Phrase("The coach is busy with other players. Try again in a moment."))
            self._placed += 1


queue = Queue(thinking=THINKING_AT_ONCE, places=THREADS[connection.vendor] // 2, rush_seconds=RUSH_SECONDS)


def advise(variant: Variant, history: Sequence[Row]) -> solver.Advice:
    with queue.turn():
        return solver.advise(variant, history)


def review(variant: Variant, rows: Sequence[Row]) -> solver.Review:
    with queue.turn():
        return solver.review(variant, rows)
