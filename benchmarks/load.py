"""Sending requests over many connections at once.

wrk cannot play a game, and an HTTP library would take more of the two sides' shared processor than the server does.
"""

import asyncio
import json
import re
import statistics
import time
from collections.abc import Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

CONNECTIONS = 16
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_ETAG = re.compile(rb"etag: ([^\r]+)", re.IGNORECASE)

# These are the requests that each connection sends, in order.
Scripts = Sequence[Sequence[bytes]]


def request(method: str, path: str, body: object = None, headers: Mapping[str, str] | None = None) -> bytes:
    data = b"" if body is None else json.dumps(body).encode()
    head = (
        f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(data)}"
    )
    lines = "".join(f"{name}: {value}\r\n" for name, value in (headers or {}).items())
    return f"{head}\r\n{lines}\r\n".encode() + data


class Answer(NamedTuple):
    status: int
    etag: str
    body: bytes
    was_held: bool


class Client:
    """One connection, which is kept open as a browser's is."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(
        self, method: str, path: str, body: object = None, headers: Mapping[str, str] | None = None
    ) -> Answer:
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(request(method, path, body, headers))
        head = await reader.readuntil(b"\r\n\r\n")
        status, length, etag = int(head[9:12]), _LENGTH.search(head), _ETAG.search(head)
        content = await reader.readexactly(int(length[1])) if length and status != 304 else b""
        assert status < 400, f"{method} {path}: {status} {content[:200]!r}"
        return Answer(status, etag[1].decode() if etag else "", content, b"preference-applied" in head)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def await_change(self, path: str, etag: str, pause: float = 0) -> Answer:
        """Read until the tag has moved, with a pause after each 304 from a server that does not wait."""
        headers = {"If-None-Match": etag, "Prefer": "wait=25"}
        while (answer := await self.ask("GET", path, headers=headers)).status == 304:
            await asyncio.sleep(0 if answer.was_held else pause)
        return answer


@dataclass
class Load:
    waits: list[float] = field(default_factory=list)
    errors: int = 0
    seconds: float = 0

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds


def p99(loads: Sequence[Load]) -> float:
    return statistics.quantiles([wait for load in loads for wait in load.waits], n=100)[-1]


def send(port: int, scripts: Scripts) -> Load:
    """Stop when the first connection has no request left, so that all of them are busy for the whole time."""
    return asyncio.run(_send(port, scripts))


async def _send(port: int, scripts: Scripts) -> Load:
    load, done = Load(), asyncio.Event()

    async def play(script: Sequence[bytes], reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        for message in script:
            if done.is_set():
                break
            sent = time.perf_counter()
            writer.write(message)
            head = await reader.readuntil(b"\r\n\r\n")
            if length := _LENGTH.search(head):
                await reader.readexactly(int(length[1]))
            load.waits.append(time.perf_counter() - sent)
            load.errors += not head.startswith(b"HTTP/1.1 2")
        done.set()
        writer.close()

    streams = [await asyncio.open_connection("127.0.0.1", port) for _ in scripts]
    started = time.perf_counter()
    await asyncio.gather(*(play(script, *stream) for script, stream in zip(scripts, streams, strict=True)))
    load.seconds = time.perf_counter() - started
    return load


async def run_for(seconds: float, loops: Sequence[Coroutine[Any, Any, None]]) -> None:
    """Run endless loops side by side for a time, and raise what any of them raises."""
    done, pending = await asyncio.wait(map(asyncio.create_task, loops), timeout=seconds, return_when="FIRST_EXCEPTION")
    for task in pending:
        task.cancel()
    for task in done:
        task.result()
