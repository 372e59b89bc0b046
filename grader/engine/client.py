"""The HTTP client survives a server that hangs, dies, streams for ever or redirects."""

import re
import time
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, cast

import httpx

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import quote_value, trim
from grader.engine.requests import Call, Route
from grader.engine.text import shorten
from grader.engine.transport import DeadlineTransport
from grader.engine.verdicts import Mismatch, Stopped

MAX_REDIRECTS = 5
MAX_SILENCES = 3
NO_ROUTE_STATUSES = (404, 405, 501)
# Each request has a connection of its own, as its `curl` line will.
HEADERS = {"Accept": "*/*", "Accept-Encoding": "identity", "Connection": "close", "User-Agent": "ludotheque-grader"}


@dataclass(frozen=True)
class Limits:
    request_seconds: float = 5
    answer_bytes: int = 16_000_000
    run_seconds: float = 300
    clean_up_seconds: float = 30
    shrink_seconds: float = 5  # This budget and the next are for each failure.
    shrink_requests: int = 1500
    all_shrinking_seconds: float = 25


class Fault(StrEnum):
    HANG = "hang"
    DEATH = "death"
    FLOOD = "flood"
    REDIRECT = "redirect"
    HTML = "html"
    GARBAGE = "garbage"
    SLOW = "slow"


class Unreachable(Refusal):
    """Nothing could be graded, since no connection was ever made."""


class Reply(NamedTuple):
    status: int
    content: bytes


def read_url(text: str) -> str:
    """Turn a server's address, as people type it, into a URL with a scheme and no final slash."""
    typed = trim(text)
    if match := re.fullmatch(r":?([0-9]{1,5})", typed):
        typed = f"localhost:{match[1]}"
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(typed if "://" in typed else f"http://{typed}")
        if url.userinfo:
            raise Refusal("INVALID_URL", Phrase("The address must hold no user name or password: reports show it."))
        host = url.raw_host.decode()
        if (
            url.scheme in ("http", "https")
            and re.fullmatch(r"[\w.:-]+", host)
            and url.port != 0
            and (url.port or 0) < 2**16
        ):
            host.encode("idna")  # The socket would raise this error later, for an empty or overlong label.
            return str(url.copy_with(query=None, fragment=None)).rstrip("/")
    raise Refusal(
        "INVALID_URL", Phrase("“{url}” is not an address such as http://localhost:3000.", url=quote_value(text))
    )


class Client:
    """A client sends calls to one server through a bare transport, which has no proxy, cookie or redirect."""

    def __init__(self, url: str, limits: Limits, transport: httpx.BaseTransport | None = None) -> None:
        self.url = url
        self.limits = limits
        self.deadline = time.monotonic() + limits.run_seconds
        self.sent = 0
        self.known_routes: set[Route] = set()
        self._transport = transport or DeadlineTransport()
        self._has_connected = False
        self._hangs: Counter[Route] = Counter()
        self._silences = 0
        self.is_refusing = False

    @property
    def is_silent(self) -> bool:
        return self._silences >= MAX_SILENCES

    def close(self) -> None:
        self._transport.close()

    def send(self, call: Call) -> Reply:
        if self.is_silent:
            raise Stopped(Phrase("The server had stopped answering."))
        if time.monotonic() >= self.deadline:
            raise Stopped(Phrase("The run's {seconds:g} seconds were used up.", seconds=self.limits.run_seconds))
        self.sent += 1
        # A route that keeps hanging gets a shorter timeout, or it would cost every story a whole wait.
        seconds = self.limits.request_seconds / (5 if self._hangs[call.route] >= 2 else 1)
        deadline = time.monotonic() + seconds
        try:
            reply = self._follow_redirects(call, deadline)
        except httpx.TransportError as error:
            raise self._convert_error(call, error, seconds, timed_out=time.monotonic() >= deadline) from None
        self._silences = 0
        if reply.status not in NO_ROUTE_STATUSES:
            self.known_routes.add(call.route)
        return reply

    def _convert_error(self, call: Call, error: httpx.TransportError, seconds: float, *, timed_out: bool) -> Exception:
        cause = shorten(str(error)) or type(error).__name__
        refused = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
        if refused and not self._has_connected:
            why = Phrase(
                "Cannot connect to {url} ({cause}). Is the server running?", url=self.url, cause=quote_value(cause, 200)
            )
            return Unreachable("UNREACHABLE", why)
        self._has_connected = True
        self._silences += 1
        self.is_refusing = refused
        if timed_out or isinstance(error, httpx.TimeoutException):
            self._hangs[call.route] += 1
            got = Phrase("no whole answer within {seconds:g} s", seconds=seconds)
            return _build_fault(call, Fault.HANG, Phrase("The server hangs on this request."), got)
        if refused:
            why = Phrase("The server no longer listens: it has probably crashed, on this request or the one before.")
        else:
            why = Phrase("The server broke the connection without a whole HTTP answer: it may have crashed.")
        return _build_fault(call, Fault.DEATH, why, Phrase("no answer ({cause})", cause=cause))

    def _follow_redirects(self, call: Call, deadline: float) -> Reply:
        method, url, body = call.route.method, httpx.URL(self.url + call.format_path()), call.format_body()
        for _ in range(MAX_REDIRECTS + 1):
            with closing(self._open(method, url, body, deadline)) as response:
                if not response.has_redirect_location:
                    return Reply(response.status_code, self._read(call, response))
            location = response.headers["Location"]
            got = Phrase("a redirect to {location}", location=shorten(location))
            if (target := _resolve_on_origin(url, location)) is None:
                why = Phrase("The server redirects to another origin, which the grader does not follow.")
                raise _build_fault(call, Fault.REDIRECT, why, got)
            url, call.redirected = target, True
            if response.status_code == 303 or (response.status_code in (301, 302) and method == "POST"):
                method, body = "GET", None  # Browsers do the same.
        raise _build_fault(call, Fault.REDIRECT, Phrase("The server redirects in a loop."), got)

    def _open(self, method: str, url: httpx.URL, body: str | None, deadline: float) -> httpx.Response:
        headers = HEADERS if body is None else HEADERS | {"Content-Type": "application/json"}
        request = httpx.Request(method, url, headers=headers, content=body, extensions={"deadline": deadline})
        response = self._transport.handle_request(request)
        self._has_connected = True
        return response

    def _read(self, call: Call, response: httpx.Response) -> bytes:
        limit = self.limits.answer_bytes
        content = bytearray()
        for chunk in cast(Iterable[bytes], response.stream):
            content += chunk
            if len(content) > limit:
                break
        if len(content) <= limit and response.headers.get("Content-Encoding", "").lower() in ("gzip", "deflate"):
            with suppress(zlib.error):
                content = bytearray(zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(content, limit + 1))
        if len(content) > limit:
            got = Phrase("more than {limit} bytes", limit=limit)
            raise _build_fault(call, Fault.FLOOD, Phrase("The server floods: its answer is too large or endless."), got)
        return bytes(content)


def _build_fault(call: Call, fault: Fault, why: Phrase, got: Phrase) -> Mismatch:
    return Mismatch(call, why, Phrase("an answer"), got, fault=fault)


def _resolve_on_origin(url: httpx.URL, location: str) -> httpx.URL | None:
    try:
        target = url.join(location)
    except (httpx.InvalidURL, ValueError):
        return None
    return target if (target.scheme, target.raw_host, target.port) == (url.scheme, url.raw_host, url.port) else None
