"""WSGI wrappers for what Django's handler cannot do itself."""

import io
import logging
import re
import sys
import time
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from django.core.handlers.wsgi import LimitedStream

from core.http.bodies import SERVER_REFUSAL, build_cut_short_refusal
from core.http.lanes import LANE
from core.plain import limits
from core.plain.values import read_whole

logger = logging.getLogger("ludotheque.requests")

# This finds what stands for a team's key, right or wrong, and a key in an address that a client has joined badly.
_TEAM_KEY = re.compile(r"^/+t/+[^/]+|/t/+[0-9a-f]{32}", re.IGNORECASE)


def measure_bodies(application: WSGIApplication) -> WSGIApplication:
    """Take a body in whole, as `serve` does. Django would read a chunked one as empty, and act on a short one."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if LANE not in environ:
            try:
                _take_in_body(environ)
            except (EOFError, OSError):
                environ |= {SERVER_REFUSAL: build_cut_short_refusal(), "CONTENT_LENGTH": "0"}
        return application(environ, start_response)

    return wrapped


def _take_in_body(environ: WSGIEnvironment) -> None:
    """Stop reading just past the limit, which the gate then refuses."""
    body, stream, length = io.BytesIO(), environ["wsgi.input"], read_whole(environ.get("CONTENT_LENGTH"))
    is_http2 = environ.get("SERVER_PROTOCOL", "").startswith("HTTP/2")
    if "HTTP_TRANSFER_ENCODING" not in environ and not (is_http2 and length is None):
        if not length or length > limits.BODY_BYTES:
            return
        _copy_exactly(stream, body, length)
    elif environ.get("wsgi.input_terminated"):
        while body.tell() <= limits.BODY_BYTES and (chunk := stream.read(65536)):
            body.write(chunk)
    elif isinstance(stream, LimitedStream):
        _join_chunks(stream, body)
    else:
        return
    environ["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)
    environ["wsgi.input"] = body


def _copy_exactly(stream: InputStream, body: io.BytesIO, size: int) -> None:
    while size > 0:
        if not (chunk := stream.read(size)):
            raise EOFError
        size -= body.write(chunk)


def _join_chunks(stream: Any, body: io.BytesIO) -> None:
    """Decode the chunks, which `runserver` leaves framed in a stream of length zero."""
    stream.limit = sys.maxsize
    try:
        while body.tell() <= limits.BODY_BYTES:
            if not (frame := re.match(rb"[0-9a-fA-F]+", stream.readline(1024))):
                raise EOFError
            size = int(frame[0], 16)
            _copy_exactly(stream, body, min(size, limits.BODY_BYTES + 1 - body.tell()))
            stream.readline(1024)
            if not size:
                break
    finally:
        stream.limit = 0


def ignore_charsets(application: WSGIApplication) -> WSGIApplication:
    """Drop the charset of `Content-Type`. All is UTF-8, but Django would decode the query string by it, or fail."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        kind, *parameters = environ.get("CONTENT_TYPE", "").split(";")
        if parameters:
            boundaries = (each for each in parameters if each.strip().lower().startswith("boundary="))
            environ["CONTENT_TYPE"] = ";".join([kind, *boundaries])
        return application(environ, start_response)

    return wrapped


def log_requests(application: WSGIApplication) -> WSGIApplication:
    """Log one line a request. The front of `serve`, which may call the application several times, logs its own."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if LANE in environ:
            return application(environ, start_response)
        started, request = time.perf_counter(), environ.copy()

        def log_and_start(status: str, *rest: Any) -> Any:
            log_request(request, int(status[:3]), started)
            return start_response(status, *rest)

        return application(environ, log_and_start)

    return wrapped


def log_request(environ: WSGIEnvironment, status: int, started: float) -> None:
    """Leave out a team's key, the query string, the headers and the body, which may hold secrets."""
    path = quote(_TEAM_KEY.sub("/t/-", environ.get("PATH_INFO", ""))[:500], encoding="latin-1", errors="replace")
    elapsed = (time.perf_counter() - started) * 1000
    line = f"{environ.get('REMOTE_ADDR')} {environ['REQUEST_METHOD']} {path} {status} {elapsed:.0f}ms"
    if logger.isEnabledFor(logging.INFO):
        # `logger.info` would also walk the stack to find this line.
        logger.handle(logger.makeRecord(logger.name, logging.INFO, "", 0, line, (), None))
