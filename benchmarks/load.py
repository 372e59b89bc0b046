"""Sending requests over many connections at once.

wrk cannot play a game, and an HTTP library would take more of the two sides' shared processor than the server does.
"""

import asyncio
import json
import re
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

CONNECTIONS = 16
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)

# These are the requests that each connection sends, in order.
Scripts = Sequence[Sequence[bytes]]


def request(method: str, path: str, body: object = None) -> bytes:
    data = b"" if body is None else json.dumps(body).encode()
    head = (
        f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(data)}"
    )
    return f"{head}\r\n\r\n".encode() + data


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
