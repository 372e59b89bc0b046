"""The reads that a worker holds, and which of them each change wakes."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core.live.changes import EVERYTHING
from core.plain import limits

_WAIT = re.compile(r'(?:^|,)\s*wait\s*=\s*"?0*([0-9]+)"?\s*(?:[,;]|$)', re.IGNORECASE)

Watch = Callable[[Callable[[set[str]], object]], None]


def read_wait(prefer: str) -> int | None:
    """Return the seconds that a `Prefer` header asks for, up to the limit. RFC 7240 has us ignore a malformed one."""
    match = _WAIT.search(prefer)
    return min(int(match[1][:9]), limits.WAIT_SECONDS) if match else None


class Waiter:
    """One request. It hears every change while its view runs, so that none falls between the read and the wait."""

    def __init__(self) -> None:
        self.heard: set[str] = set()
        self.woken = asyncio.Event()
        self.is_dismissed = False

    def dismiss(self) -> None:
        self.is_dismissed = True
        self.woken.set()


class Waiters:
    def __init__(self, watch: Watch) -> None:
        self._watch: Watch | None = watch
        self._all: set[Waiter] = set()
        self._reading: set[Waiter] = set()
        self._by_topic: dict[str, set[Waiter]] = {}
        self._is_closed = False

    @contextmanager
    def join(self) -> Iterator[Waiter]:
        if watch := self._watch:
            self._watch = None
            loop = asyncio.get_running_loop()
            watch(lambda topics: loop.call_soon_threadsafe(self._wake, topics))
        waiter = Waiter()
        waiter.is_dismissed = self._is_closed
        self._all.add(waiter)
        self._reading.add(waiter)
        try:
            yield waiter
        finally:
            self._all.remove(waiter)
            self._reading.discard(waiter)

    async def wait(self, waiter: Waiter, topics: frozenset[str], *, not_before: float, until: float) -> None:
        """Return when one of the topics has changed since the last read began, or at a time on the loop's clock."""
        heard, loop = waiter.heard, asyncio.get_running_loop()
        self._reading.remove(waiter)
        if not (heard & topics or EVERYTHING in heard or (heard and EVERYTHING in topics)):
            for topic in topics:
                self._by_topic.setdefault(topic, set()).add(waiter)
            try:
                await self._sleep(waiter, until)
            finally:
                for topic in topics:
                    self._by_topic[topic].remove(waiter)
                    if not self._by_topic[topic]:
                        del self._by_topic[topic]
        if loop.time() < not_before:
            await self._sleep(waiter, min(not_before, until))
        waiter.heard = set()
        self._reading.add(waiter)

    def close(self) -> None:
        self._is_closed = True
        for waiter in self._all:
            waiter.dismiss()

    async def _sleep(self, waiter: Waiter, until: float) -> None:
        if waiter.is_dismissed:
            return
        waiter.woken.clear()
        timer = asyncio.get_running_loop().call_at(until, waiter.woken.set)
        try:
            await waiter.woken.wait()
        finally:
            timer.cancel()

    def _wake(self, topics: set[str]) -> None:
        for waiter in self._reading:
            waiter.heard |= topics
        for topic in self._by_topic if EVERYTHING in topics else (*topics, EVERYTHING):
            for waiter in self._by_topic.get(topic, ()):
                waiter.woken.set()
