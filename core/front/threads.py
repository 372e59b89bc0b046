"""A pool of threads for the event loop. `ThreadPoolExecutor` costs a tenth of a read's time in locks and futures."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from math import inf
from queue import SimpleQueue
from typing import Any, TypeVar

_Result = TypeVar("_Result")
_Call = tuple[Callable[[], Any], "asyncio.Future[Any]"]

# Threads that share one interpreter only slow each other down, and most of all the one that holds a database's lock.
# So a call starts beside the latest only when that one has been blocked, or has been computing, for this long.
_BLOCKED_SECONDS = 0.003
_COMPUTING_SECONDS = 0.03


class Threads:
    """The threads never end, so each keeps its one database connection."""

    def __init__(self, most: int, eager: int | None = None) -> None:
        """Up to `eager` threads run at once without a call having waited. By default, all of them do."""
        self._most, self._eager, self._unstarted = most, eager or most, most
        self._calls: deque[_Call] = deque()
        # Each sleeping thread is woken through its own queue. The last to sleep is the first woken, and is still warm.
        self._sleeping: list[SimpleQueue[None]] = []
        self._lock = threading.Lock()
        self._awake, self._latest_start = 0, 0.0
        self._is_watching = False

    def run(self, function: Callable[[], _Result]) -> "asyncio.Future[_Result]":
        loop = asyncio.get_running_loop()
        future: asyncio.Future[_Result] = loop.create_future()
        with self._lock:
            self._calls.append((function, future))
            if self._awake < self._eager:
                self._add_thread(loop)
                return future
        if not self._is_watching and self._eager < self._most:
            self._watch(loop)
        return future

    def withdraw(self, future: "asyncio.Future[Any]") -> bool:
        """Drop a call, unless a thread has begun it."""
        with self._lock:
            for call in self._calls:
                if call[1] is future:
                    self._calls.remove(call)
                    return True
        return False

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        self._is_watching = True
        loop.call_later(_BLOCKED_SECONDS, self._check_progress, loop, time.monotonic(), time.process_time())

    def _check_progress(self, loop: asyncio.AbstractEventLoop, since: float, computed: float) -> None:
        now = time.monotonic()
        is_blocked = self._latest_start < since and time.process_time() - computed < (now - since) / 3
        with self._lock:
            if self._calls and (is_blocked or now - self._latest_start > _COMPUTING_SECONDS):
                self._latest_start = now
                self._add_thread(loop)
        self._is_watching = False
        if self._calls:
            self._watch(loop)

    def _add_thread(self, loop: asyncio.AbstractEventLoop) -> None:
        if self._sleeping:
            self._sleeping.pop().put(None)
        elif self._unstarted:
            threading.Thread(target=self._work, args=(loop,), daemon=True).start()
            self._unstarted -= 1
        else:
            return
        self._awake += 1

    def _work(self, loop: asyncio.AbstractEventLoop) -> None:
        alarm: SimpleQueue[None] = SimpleQueue()
        started = inf
        while True:
            with self._lock:
                # A thread that was slow has been relieved by another, and leaves the next calls to that one.
                is_relieved = started < self._latest_start and self._awake > self._eager
                if call := self._calls.popleft() if self._calls and not is_relieved else None:
                    started = self._latest_start = time.monotonic()
                else:
                    started = inf
                    self._awake -= 1
                    self._sleeping.append(alarm)
            if call:
                _run_call(loop, *call)
            else:
                alarm.get()


def _run_call(loop: asyncio.AbstractEventLoop, function: Callable[[], Any], future: "asyncio.Future[Any]") -> None:
    try:
        result = function()
    except Exception as error:
        loop.call_soon_threadsafe(_settle, future, future.set_exception, error)
    else:
        loop.call_soon_threadsafe(_settle, future, future.set_result, result)


def _settle(future: "asyncio.Future[Any]", settle: Callable[[Any], None], outcome: object) -> None:
    if not future.cancelled():
        settle(outcome)
