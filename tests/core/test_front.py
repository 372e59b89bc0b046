"""The front in the test's own process, before a small application, where the order of events can be chosen."""

import asyncio
import threading

import pytest

from core.front.application import Front
from core.front.bridge import build_environ
from core.front.threads import Threads
from core.front.waiting import read_wait
from core.http.bodies import SERVER_REFUSAL
from core.http.lanes import LANE, Lane
from core.live.tags import TOPICS
from core.plain import limits

WAIT = {"prefer": "wait=55"}


class Site:
    """`view(environ)` gives a status. A refused body gives that of its refusal."""

    def __init__(self, view=lambda environ: 200):
        self.view = view
        self.front = Front(self.application, {lane: Threads(1) for lane in Lane}, self.watch)

    def watch(self, on_change):
        self.announce = on_change

    def application(self, environ, start_response):
        environ[TOPICS] = frozenset({"game:1"})
        start_response(f"{environ[SERVER_REFUSAL].status if SERVER_REFUSAL in environ else self.view(environ)} X", [])
        return []

    def begin(self, method="GET", path="/", headers=()):
        """Return the task that gives the status, and the queue of what the client sends."""
        scope = {"method": method, "raw_path": path.encode(), "query_string": b"", "http_version": "1.1"}
        scope |= {"server": None, "client": None}
        scope["headers"] = [(name.encode(), str(value).encode()) for name, value in dict(headers).items()]
        incoming, sent = asyncio.Queue(), asyncio.Queue()

        async def run():
            await asyncio.wait_for(self.front(scope, incoming.get, sent.put), 30)
            return sent.get_nowait()["status"]

        return asyncio.create_task(run()), incoming

    async def upload(self, length, *chunks):
        task, incoming = self.begin("POST", headers={"content-length": length})
        for number, chunk in enumerate(chunks, 1):
            incoming.put_nowait(
                {"type": "http.request", "body": chunk, "more_body": sum(map(len, chunks[:number])) < length}
            )
        while not incoming.empty():
            await asyncio.sleep(0)
        return task, incoming


def in_loop(test):
    return lambda monkeypatch: asyncio.run(test(monkeypatch))


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        *[(header, 25) for header in ("wait=25", ' Wait = "25" ', "respond-async, wait=025; x=1, wait=3")],
        *[(header, None) for header in ("", "wait", "wait=-1", "wait=soon", "await=5", "wait=2x")],
        ("wait=0", 0),
        ("wait=" + "9" * 5000, limits.WAIT_SECONDS),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wait_is_read_as_rfc_7240_writes_it(header, seconds):
    assert read_wait(header) == seconds


@in_loop
async def test_a_change_between_the_read_and_the_wait_is_not_missed(monkeypatch):
    statuses = iter([304, 200])

    def view(environ):
        site.announce({"game:1"})
        return next(statuses)

    site = Site(view)
    assert await site.begin(headers=WAIT)[0] == 200


@in_loop
async def test_another_topic_costs_no_read_and_a_client_that_leaves_is_forgotten(monkeypatch):
    reads = []
    site = Site(lambda environ: reads.append(environ["PATH_INFO"]) or 304)
    task, incoming = site.begin(path="/waiting", headers=WAIT)
    await site.begin()[0]
    site.announce({"game:2"})
    await site.begin()[0]
    incoming.put_nowait({"type": "http.disconnect"})
    assert (await task, reads.count("/waiting"), site.front.requests_in_hand) == (304, 1, 0)


@in_loop
async def test_a_stalled_upload_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_PAUSE_SECONDS", 0.05)
    task, _ = await Site().upload(100, b"{")
    assert await task == 408


@in_loop
async def test_an_upload_that_trickles_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_PAUSE_SECONDS", 0.3)
    task, incoming = await Site().upload(10_000)
    while not task.done():
        incoming.put_nowait({"type": "http.request", "body": b" ", "more_body": True})
        await asyncio.sleep(0.02)
    assert await task == 408


@in_loop
async def test_large_uploads_share_a_limit_of_memory_and_give_it_back(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_MEMORY_BYTES", 100_000)
    site, large = Site(), b" " * 60_000
    stalled, incoming = await site.upload(200_000, b" " * 100_000)
    assert await (await site.upload(len(large), large))[0] == 503
    assert await (await site.upload(2, b"{}"))[0] == 200
    incoming.put_nowait({"type": "http.disconnect"})
    assert await stalled == 400
    assert await (await site.upload(len(large), large))[0] == 200


@in_loop
async def test_logins_that_queue_hold_up_nobody_else(monkeypatch):
    may_end = threading.Event()

    def view(environ):
        if environ["PATH_INFO"] == "/login":
            if environ[LANE] is Lane.MAIN:
                environ[LANE] = Lane.PASSWORDS
                return 204
            may_end.wait(30)
        return 200

    site = Site(view)
    logins = [site.begin("POST", "/login")[0] for _ in range(30)]
    assert await site.begin()[0] == 200
    assert not any(login.done() for login in logins)
    may_end.set()
    assert set(await asyncio.gather(*logins)) == {200}


@in_loop
async def test_threads_join_in_when_those_at_work_are_waiting(monkeypatch):
    threads, everyone = Threads(8, eager=1), threading.Barrier(8, timeout=30)
    assert sorted(await asyncio.gather(*(threads.run(everyone.wait) for _ in range(8)))) == list(range(8))


@in_loop
async def test_a_request_that_waits_too_long_to_think_is_refused_and_never_runs(monkeypatch):
    has_begun, may_end, thoughts = threading.Event(), threading.Event(), []

    def view(environ):
        if environ[LANE] is Lane.MAIN:
            environ[LANE] = Lane.THINKING
            return 204
        thoughts.append(environ["PATH_INFO"])
        has_begun.set()
        may_end.wait(30)
        return 200

    site = Site(view)
    first = site.begin(path="/first")[0]
    await asyncio.to_thread(has_begun.wait, 30)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "THINKER_WAIT_SECONDS", 0.01)
        assert await site.begin(path="/refused")[0] == 503
    may_end.set()
    assert (await first, await site.begin(path="/next")[0], thoughts) == (200, 200, ["/first", "/next"])


def test_a_header_with_underscores_cannot_pass_for_one_that_frames_the_body_or_comes_from_a_proxy():
    scope = {"method": "GET", "raw_path": b"/", "query_string": b"", "http_version": "1.1"}
    scope |= {"server": None, "client": None, "headers": [(b"x-forwarded-proto", b"http"), (b"x_seat_token", b"t")]}
    plain = build_environ(scope)
    scope["headers"] += [(name, b"x") for name in (b"content_length", b"transfer_encoding", b"x_forwarded_proto")]
    assert build_environ(scope) == plain
    assert plain["HTTP_X_SEAT_TOKEN"] == "t"
