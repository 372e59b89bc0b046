"""Students' servers for the grader's tests: a small base class, and ways to grade one and to check a failure's lines.

A student's server is written from the specification alone. It imports nothing of the product, so that a mistake in the
rules cannot hide on both sides.
"""

import copy
import json
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import httpx
from django.test import Client

from grader.engine import Limits, grade
from grader.specs import get_spec

# Shrinking never changes which story fails, so a test of that alone can do without it.
NO_SHRINKING = Limits(shrink_requests=0)


class Refuse(Exception):
    """`raise Refuse(404)` or `raise Refuse(400, {"error": ...})` answers from anywhere in a handler."""

    def __init__(self, status, payload=None):
        self.status = status
        self.payload = {"message": "no"} if payload is None else payload


@cache
def compile_route(route):
    return re.compile(re.sub(r"\{\w+\}", "([^/]+)", route).rstrip("/") + "/?")


class Student:
    """A server in memory. A handler takes the JSON body and the path's parts, and returns `(status, payload)`.

    A payload is JSON, or None for no body, or bytes to send as they are. An exception answers 500, as Express does.
    """

    SPEC = ""
    ROUTES = {}  # {"GET /games/{id}": "name_of_method"}
    BUGS = {}  # {switch: the story that must catch it}
    VARIATIONS = ()  # These switches are other correct readings.

    def __init__(self, *switches, without=()):
        assert set(switches) <= {*self.BUGS, *self.VARIATIONS}, switches
        assert set(without) <= set(self.ROUTES), without
        self.switches = set(switches)
        self.without = set(without)
        self.log = []  # (method, path, body, status, content)

    def has(self, switch):
        if switch not in self.BUGS and switch not in self.VARIATIONS:
            raise SystemExit(f"{switch} is not a declared switch")  # An ordinary exception would only answer 500.
        return switch in self.switches

    def answer(self, method, path, content):
        body = json.loads(content) if content else None
        try:
            status, payload = self._dispatch(method, path, body)
        except Refuse as refusal:
            status, payload = refusal.status, refusal.payload
        except Exception as error:
            status, payload = 500, f"<pre>{error!r}</pre>".encode()
        if not isinstance(payload, bytes):
            payload = b"" if payload is None else json.dumps(payload).encode()
        self.log.append((method, path, body, status, payload))
        return status, payload

    def _dispatch(self, method, path, body):
        for route, handler in self.ROUTES.items():
            match = compile_route(route).fullmatch(f"{method} {path}")
            if match and route not in self.without:
                return getattr(self, handler)(copy.deepcopy(body), *map(unquote, match.groups()))
        return 404, f"<pre>Cannot {method} {path}</pre>".encode()


def transport_to(student):
    def handle(request):
        status, content = student.answer(request.method, request.url.raw_path.decode(), request.content)
        return httpx.Response(status, content=content)

    return httpx.MockTransport(handle)


def grade_student(student, spec=None, **options):
    """Grade in this process, with no socket."""
    return grade(spec or get_spec(student.SPEC), "http://student.test", transport=transport_to(student), **options)


def grade_ludotheque(spec_name, spec=None, **options):
    """Grade the product in this process. The test needs the `db` fixture."""
    client = Client()

    def handle(request):
        answer = client.generic(request.method, request.url.raw_path.decode(), request.content, "application/json")
        return httpx.Response(answer.status_code, content=answer.content)

    spec = spec or get_spec(spec_name)
    return grade(spec, "http://ludotheque.test", transport=httpx.MockTransport(handle), **options)


def stories_with(status, result):
    """Return the stories that are "passed", "failed" or "blocked", by id."""
    return {story.id: story for story in result.stories if story.status == status}


def assert_full_marks(result):
    assert [story for story in result.stories if story.status != "passed"] == []
    assert result.score == result.out_of > 0


def assert_caught(student_class, bug, *, may_block=(), **options):
    """Check that the bug fails its own story and no other, with the default seed, and return the failure."""
    result, story = grade_student(student_class(bug), **options), student_class.BUGS[bug]
    failed = stories_with("failed", result)
    assert set(failed) == {story}, {name: each.failure for name, each in failed.items()}
    assert set(stories_with("blocked", result)) <= set(may_block), stories_with("blocked", result)
    return failed[story].failure


class _Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with suppress(ConnectionError):
            if self.server.misbehave and self.server.misbehave(self):
                return
            with self.server.lock:
                status, content = self.server.student.answer(self.command, urlsplit(self.path).path, content)
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if content.startswith(b"<") else "application/json")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = handle_any

    def log_message(self, *_):
        pass


@contextmanager
def listening(student, misbehave=None):
    """Serve the student on a loopback port, and yield the server, which has `url`.

    `misbehave(handler)` sees each request first, and returns True if it has dealt with it. It can hang on
    `handler.server.closing.wait()`.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.student, server.misbehave = student, misbehave
        server.lock, server.closing = threading.Lock(), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def paste(lines):
    """Run the lines in bash, and return what they print."""
    environment = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash"], input="\n".join(lines).encode(), env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b""), lines
    return done.stdout.decode()


def assert_reproduces(student_class, bug):
    """Grade over a socket, then paste the failure's lines twice, after the grader's clean-up.

    Each time, the last request must be answered otherwise than by a copy of the same server with its bug mended. So a
    student that draws must draw from a `Random` of its own.
    """
    student = student_class(bug)
    with listening(student) as server:
        failure = stories_with("failed", grade(get_spec(student.SPEC), server.url))[student.BUGS[bug]].failure
        for _ in range(2):
            student.log.clear()
            mended = copy.deepcopy(student)
            mended.switches.remove(bug)
            answers = []
            for server.student in (mended, student):
                paste(failure.curl)
                method, _, _, status, content = server.student.log[-1]
                answers.append((status, re.sub(rb"try-[0-9]+-[0-9]+", b"NAME", content)))
            assert method == failure.requests[-1].method
            assert len(student.log) >= len(failure.requests)
            assert answers[0] != answers[1], failure.curl
    return failure
