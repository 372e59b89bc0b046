"""The front and large answers, with readers that are quick, absent or too many."""

import asyncio
import gc
import tracemalloc

import pytest

from core.front.application import Front
from core.front.bridge import call_application
from core.front.threads import Threads
from core.http import spools
from core.http.bodies import SERVER_REFUSAL
from core.http.lanes import Lane
from core.plain import limits

SIZE = 4 * limits.ANSWER_MEMORY_BYTES


def application(environ, start_response):
    refusal = environ.get(SERVER_REFUSAL)
    start_response(f"{refusal.status if refusal else 200} X", [])
    return [] if refusal else [b"x" * SIZE]


@pytest.fixture
def front():
    yield Front(application, {lane: Threads(1) for lane in Lane})
    assert spools._bytes_on_disk == 0


def build_scope(method):
    scope = {"method": method, "raw_path": b"/", "query_string": b"", "http_version": "1.1"}
    return scope | {"server": None, "client": None, "headers": []}


async def fetch(front, method="GET"):
    sent = []

    async def send(message):
        sent.append(message)

    await front(build_scope(method), None, send)
    assert not sent[-1]["more_body"]
    return sent[0]["status"], sum(len(message["body"]) for message in sent[1:])


async def stall(front):
    """Return the task of a request whose reader takes nothing."""
    is_stuck = asyncio.Event()

    async def send(message):
        if "body" in message:
            is_stuck.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(front(build_scope("GET"), None, send))
    await is_stuck.wait()
    return task


def test_readers_that_take_nothing_hold_neither_their_answers_nor_the_one_thread(front):
    async def run():
        stalled = [await stall(front) for _ in range(8)]
        assert tracemalloc.get_traced_memory()[0] < SIZE
        assert (await fetch(front), await fetch(front, "HEAD")) == ((200, SIZE), (200, 0))
        assert (front.requests_in_hand, any(task.done() for task in stalled)) == (0, False)

    tracemalloc.start()
    try:
        asyncio.run(run())
    finally:
        tracemalloc.stop()


def test_what_large_answers_leave_in_cycles_is_collected_by_weight():
    def leave_a_cycle(environ, start_response):
        environ["cycle"] = environ, b"y" * SIZE
        return application(environ, start_response)

    tracemalloc.start()
    gc.disable()
    try:
        for _ in range(30):
            call_application(leave_a_cycle, {"REQUEST_METHOD": "GET"}, b"", ()).body.close()
        assert tracemalloc.get_traced_memory()[1] < 12 * SIZE
    finally:
        gc.enable()
        tracemalloc.stop()


def test_a_reader_that_stalls_is_given_up(front, monkeypatch):
    async def run():
        await asyncio.wait_for(await stall(front), 30)
        assert spools._bytes_on_disk == 0

    monkeypatch.setattr(limits, "DOWNLOAD_PAUSE_SECONDS", 0.01)
    asyncio.run(run())


def test_without_room_a_read_is_refused_and_a_write_still_gets_its_answer(front, monkeypatch):
    async def run():
        stalled = await stall(front)
        assert (await fetch(front), await fetch(front, "PUT")) == ((503, 0), (200, SIZE))
        stalled.cancel()
        await asyncio.wait([stalled])
        assert await fetch(front) == (200, SIZE)

    monkeypatch.setattr(limits, "ANSWER_DISK_BYTES", SIZE - 1)
    asyncio.run(run())
