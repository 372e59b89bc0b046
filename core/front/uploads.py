"""Taking in a request's body, under limits of time and of memory."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from math import inf

from asgiref.typing import ASGIReceiveCallable

from core.http.bodies import build_cut_short_refusal, build_too_large_refusal
from core.plain import limits
from core.plain.errors import Busy, Refusal
from core.plain.phrases import Phrase

# A body this small is always taken in, so that large uploads cannot shut out people's moves.
_SMALL_BYTES = 16 * 1024
# The rest of a refused body is read and thrown away, since most clients look at an answer only once they have sent all.
_DISCARDED_BYTES = 256 * 1024 * 1024
_DISCARD_PAUSE_SECONDS = 1


class TimedOut(Refusal):
    status = 408


class Uploads:
    """All the bodies that a worker holds."""

    def __init__(self) -> None:
        self.free_bytes = limits.UPLOAD_MEMORY_BYTES
        self.last_deadline = inf
        self.timeouts: set[asyncio.Timeout] = set()

    @contextmanager
    def begin(self, receive: ASGIReceiveCallable) -> Iterator["Upload"]:
        """Count the body's memory until the block ends."""
        upload = Upload(self, receive)
        try:
            yield upload
        finally:
            upload.free_memory()

    def end_within(self, seconds: float) -> None:
        """Give up on every body that has not arrived by then, because the server is stopping."""
        self.last_deadline = min(self.last_deadline, asyncio.get_running_loop().time() + seconds)
        for timeout in self.timeouts:
            if not timeout.expired():
                timeout.reschedule(min(timeout.when() or inf, self.last_deadline))


class Upload:
    def __init__(self, uploads: Uploads, receive: ASGIReceiveCallable) -> None:
        self._uploads, self._receive = uploads, receive
        self._clock = asyncio.get_running_loop().time
        self._started = self._clock()
        self._received = self._held = 0

    async def read(self, length: int | None) -> bytes:
        """Return the whole body, which is chunked if it has no length, or raise the refusal to answer with."""
        if (length or 0) > limits.BODY_BYTES:
            raise build_too_large_refusal()
        body = bytearray()
        try:
            async for chunk in self._receive_chunks(limits.UPLOAD_PAUSE_SECONDS):
                self._hold(len(chunk))
                body += chunk
        except TimeoutError:
            raise TimedOut("REQUEST_TIMEOUT", Phrase("The body came too slowly, so nothing was done.")) from None
        if length not in (None, len(body)):
            raise build_cut_short_refusal()
        return bytes(body)

    async def discard_rest(self) -> None:
        self.free_memory()
        with suppress(TimeoutError, Refusal):
            async for _ in self._receive_chunks(_DISCARD_PAUSE_SECONDS):
                if self._received > _DISCARDED_BYTES:
                    break

    def free_memory(self) -> None:
        self._uploads.free_bytes += self._held
        self._held = 0

    def _hold(self, size: int) -> None:
        if self._received > limits.BODY_BYTES:
            raise build_too_large_refusal()
        if self._received > _SMALL_BYTES and size > self._uploads.free_bytes:
            raise Busy("BUSY", Phrase("The server is taking in too many uploads. Try again in a moment."))
        self._uploads.free_bytes -= size
        self._held += size

    async def _receive_chunks(self, pause: float) -> AsyncIterator[bytes]:
        while True:
            earned = self._started + limits.UPLOAD_PAUSE_SECONDS + self._received / limits.UPLOAD_BYTES_A_SECOND
            async with asyncio.timeout_at(min(self._clock() + pause, earned, self._uploads.last_deadline)) as timeout:
                self._uploads.timeouts.add(timeout)
                try:
                    message = await self._receive()
                finally:
                    self._uploads.timeouts.remove(timeout)
            if message["type"] != "http.request":
                raise build_cut_short_refusal()
            self._received += len(message["body"])
            yield message["body"]
            if not message["more_body"]:
                return
