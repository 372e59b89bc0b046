"""The ASGI application: it takes a request in whole, gives it to a thread, and holds a read that may wait."""

import asyncio
import time
from collections.abc import Mapping
from functools import partial
from wsgiref.types import WSGIApplication, WSGIEnvironment

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope

from core.front.bridge import Answer, build_environ, call_application
from core.front.sending import send_answer
from core.front.threads import Threads
from core.front.uploads import Uploads
from core.front.waiting import Waiter, Waiters, Watch, read_wait
from core.hosting.wsgi import log_request
from core.http.bodies import SERVER_REFUSAL
from core.http.lanes import LANE, REPEAT, Lane
from core.live.changes import EVERYTHING
from core.live.tags import TOPICS
from core.live.watcher import watch_changes
from core.plain import limits
from core.plain.errors import Busy, Refusal, TooLarge
from core.thinking import build_busy_refusal

# A read that is woken for nothing, as a list's often is, pauses for longer each time before it reads again.
_PAUSES = (0, 0, 0.1, 0.25, 0.5, 1)


class Front:
    def __init__(
        self, application: WSGIApplication, threads: Mapping[Lane, Threads], watch: Watch = watch_changes
    ) -> None:
        self._application = application
        self._threads = threads
        self._uploads, self._waiters = Uploads(), Waiters(watch)
        self.requests_in_hand = 0

    async def __call__(self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        started, environ = time.perf_counter(), build_environ(scope)
        self.requests_in_hand += 1
        try:
            answer = await self._answer(environ, receive)
        finally:
            self.requests_in_hand -= 1  # A server that is stopping does not wait for a slow reader.
        log_request(environ, answer.status, started)
        await send_answer(answer, send, head_only=environ["REQUEST_METHOD"] == "HEAD")

    def stop(self) -> None:
        """Answer the reads that wait, and give uploads a last moment."""
        self._waiters.close()
        self._uploads.end_within(limits.STOP_UPLOAD_SECONDS)

    async def _answer(self, environ: WSGIEnvironment, receive: ASGIReceiveCallable) -> Answer:
        is_chunked = environ.pop("HTTP_TRANSFER_ENCODING", None) is not None
        length = None if is_chunked else int(environ.get("CONTENT_LENGTH", 0))
        if length == 0:
            return await self._answer_whole(environ, b"", receive)
        with self._uploads.begin(receive) as upload:
            try:
                body = await upload.read(length)
            except Refusal as refusal:
                environ |= {SERVER_REFUSAL: refusal.with_traceback(None), "CONTENT_LENGTH": "0"}
            else:
                environ["CONTENT_LENGTH"] = str(len(body))
                return await self._answer_whole(environ, body, receive)
            # A client that awaits our leave to send a body that is declared too large has sent none of it.
            awaits_leave = "HTTP_EXPECT" in environ and (length or 0) > limits.BODY_BYTES
            if isinstance(environ[SERVER_REFUSAL], TooLarge | Busy) and not awaits_leave:
                await upload.discard_rest()
        answer = await self._call(environ, b"")
        answer.headers.append((b"connection", b"close"))
        return answer

    async def _answer_whole(self, environ: WSGIEnvironment, body: bytes, receive: ASGIReceiveCallable) -> Answer:
        is_read = environ["REQUEST_METHOD"] in ("GET", "HEAD")
        seconds = read_wait(environ["HTTP_PREFER"]) if is_read and "HTTP_PREFER" in environ else None
        if seconds is None:
            return await self._call(environ, body)
        loop = asyncio.get_running_loop()
        until = loop.time() + seconds
        with self._waiters.join() as waiter:
            answer = await self._call(environ, body)
            can_wait = answer.status == 304 or any(name.lower() == b"etag" for name, _ in answer.headers)
            if answer.status == 304:
                departure = loop.create_task(_dismiss_on_departure(waiter, receive))
                try:
                    answer = await self._hold(waiter, answer, until, environ, body)
                finally:
                    departure.cancel()
        if can_wait:
            answer.headers.append((b"preference-applied", b"wait=%d" % seconds))
        return answer

    async def _hold(
        self, waiter: Waiter, answer: Answer, until: float, environ: WSGIEnvironment, body: bytes
    ) -> Answer:
        clock, pauses = asyncio.get_running_loop().time, iter(_PAUSES)
        while answer.status == 304 and clock() < until:
            topics = answer.notes.get(TOPICS, frozenset({EVERYTHING}))
            await self._waiters.wait(waiter, topics, not_before=clock() + next(pauses, _PAUSES[-1]), until=until)
            if waiter.is_dismissed:
                break  # The first 304 tells the client nothing new, and thousands of reads would delay a stop.
            answer = await self._call(environ, body)
        return answer

    async def _call(self, environ: WSGIEnvironment, body: bytes) -> Answer:
        lane = Lane.MAIN
        while True:
            environ[LANE] = lane
            threads = self._threads[lane]
            call = threads.run(partial(call_application, self._application, environ, body, (LANE, TOPICS)))
            if lane is Lane.THINKING:
                await asyncio.wait([call], timeout=limits.THINKER_WAIT_SECONDS)
                if threads.withdraw(call):
                    return await self._call(environ | {SERVER_REFUSAL: build_busy_refusal()}, b"")
            try:
                answer = await call
            except Busy as refusal:
                if SERVER_REFUSAL in environ:
                    raise
                return await self._call(environ | {SERVER_REFUSAL: refusal.with_traceback(None)}, b"")
            environ[REPEAT] = True
            if answer.notes[LANE] is lane:
                return answer
            lane = answer.notes[LANE]


async def _dismiss_on_departure(waiter: Waiter, receive: ASGIReceiveCallable) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    waiter.dismiss()
