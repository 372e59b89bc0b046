"""Each request has a connection of its own, and a deadline for the whole answer.

The transport of httpx limits each read and not their sum, so a server that sends a byte now and then would never time
out. It also takes several times more work than this one, and a specification sends thousands of requests.
"""

import http.client
import io
import socket
import ssl
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from typing import Any, cast

import httpx

CHUNK_BYTES = 65536


class DeadlineTransport(httpx.BaseTransport):
    """A request's `deadline` extension says when to give up, on the clock of `time.monotonic`."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        deadline = request.extensions["deadline"]
        with ExitStack() as stack, _translate_errors(httpx.ReadError):
            connection = stack.enter_context(self._connect(request.url, deadline))
            lines = [b"%s %s HTTP/1.1" % (request.method.encode(), request.url.raw_path)]
            lines += [b"%s: %s" % header for header in request.headers.raw]
            # A server may refuse a large body before it has read it, and its answer still counts.
            with suppress(ConnectionError):
                connection.sendall(b"\r\n".join([*lines, b"", request.content]))
            reader = cast(socket.socket, _DeadlineReader(connection, deadline))
            answer = stack.enter_context(http.client.HTTPResponse(reader, method=request.method))
            answer.begin()
            headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in answer.getheaders()]
            return httpx.Response(answer.status, headers=headers, stream=_Body(answer, stack.pop_all()))

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    def _connect(self, url: httpx.URL, deadline: float) -> socket.socket:
        host, is_secure = url.raw_host.decode(), url.scheme == "https"
        with _translate_errors(httpx.ConnectError):
            address = (host, url.port or (443 if is_secure else 80))
            connection = socket.create_connection(address, timeout=_get_seconds_left(deadline))
            return self._tls.wrap_socket(connection, server_hostname=host) if is_secure else connection


class _DeadlineReader(io.RawIOBase):
    """This stands for the socket in `http.client`, and gives each read only the time that is left."""

    def __init__(self, connection: socket.socket, deadline: float) -> None:
        self._connection = connection
        self._deadline = deadline

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if time.monotonic() >= self._deadline:
            raise TimeoutError
        self._connection.settimeout(_get_seconds_left(self._deadline))
        return self._connection.recv_into(buffer)


class _Body(httpx.SyncByteStream):
    def __init__(self, answer: http.client.HTTPResponse, resources: ExitStack) -> None:
        self._answer = answer
        self._resources = resources

    def __iter__(self) -> Iterator[bytes]:
        with _translate_errors(httpx.ReadError):
            while chunk := self._answer.read1(CHUNK_BYTES):
                yield chunk
        if self._answer.length:
            raise httpx.ReadError("the body is shorter than its Content-Length")

    def close(self) -> None:
        self._resources.close()


def _get_seconds_left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0.001)


@contextmanager
def _translate_errors(kind: type[httpx.TransportError]) -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise (httpx.ConnectTimeout if kind is httpx.ConnectError else httpx.ReadTimeout)(str(error)) from None
    except (OSError, http.client.HTTPException) as error:
        raise kind(str(error)) from None
