"""WSGI wrappers for what Django's handler cannot do itself."""

import io
import logging
import re
import sys
import time
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.handlers.wsgi import LimitedStream

from core.plain import limits

logger = logging.getLogger("ludotheque.requests")


def measure_bodies(application: WSGIApplication) -> WSGIApplication:
    """Give a chunked body a length, without which Django reads it as empty. Reading stops past the limit."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        unmeasured = "HTTP_TRANSFER_ENCODING" in environ or (
            environ.get("SERVER_PROTOCOL", "").startswith("HTTP/2") and not environ.get("CONTENT_LENGTH")
        )
        if unmeasured:
            body, stream = io.BytesIO(), environ["wsgi.input"]
            if environ.get("wsgi.input_terminated"):
                while body.tell() <= limits.BODY_BYTES and (chunk := stream.read(65536)):
                    body.write(chunk)
            elif isinstance(stream, LimitedStream):
                _join_chunks(stream, body)
            else:
                return application(environ, start_response)
            environ["CONTENT_LENGTH"] = str(body.tell())
            body.seek(0)
            environ["wsgi.input"] = body
        return application(environ, start_response)

    return wrapped


def _join_chunks(stream: LimitedStream, body: io.BytesIO) -> None:
    """Decode the chunks, which `runserver` leaves framed in a stream of length zero. A broken frame ends the body."""
    stream.limit = sys.maxsize
    while body.tell() <= limits.BODY_BYTES and (frame := re.match(rb"[0-9a-fA-F]+", stream.readline(1024))):
        size = int(frame[0], 16)
        body.write(stream.read(min(size, limits.BODY_BYTES + 1 - body.tell())))
        stream.readline(1024)
        if not size:
            break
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
    """Log one line a request. The query string, the headers and the body may hold secrets, and are left out."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        path = quote(environ.get("PATH_INFO", "")[:500], encoding="latin-1", errors="replace")

        def log_and_start(status: str, *rest: Any) -> Any:
            elapsed = (time.perf_counter() - started) * 1000
            address, method = environ.get("REMOTE_ADDR"), environ["REQUEST_METHOD"]
            logger.info("%s %s %s %s %.0fms", address, method, path, status[:3], elapsed)
            return start_response(status, *rest)

        return application(environ, log_and_start)

    return wrapped
