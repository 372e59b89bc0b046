"""Turning an ASGI request into a call of a WSGI application."""

import gc
import io
import sys
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from asgiref.typing import HTTPScope

from core.http.spools import SPOOL, Spool
from core.plain import limits
from core.plain.errors import Busy

_CONSTANTS = {
    "SCRIPT_NAME": "",
    "wsgi.errors": sys.stderr,
    "wsgi.multiprocess": True,
    "wsgi.multithread": True,
    "wsgi.run_once": False,
    "wsgi.url_scheme": "http",
    "wsgi.version": (1, 0),
}
_UNPREFIXED = {"HTTP_CONTENT_LENGTH": "CONTENT_LENGTH", "HTTP_CONTENT_TYPE": "CONTENT_TYPE"}
# WSGI spells a hyphen as an underscore, but granian and proxies check only the headers that have the hyphen.
_CHECKED = ("CONTENT_LENGTH", "HTTP_TRANSFER_ENCODING", "HTTP_X_FORWARDED_")
_COLLECTED_BYTES = 12 * 1024 * 1024

_uncollected_bytes = 0


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes | Spool
    notes: dict[str, Any]
    """These are the entries that the application left in the environment for the front."""


def build_environ(scope: HTTPScope) -> WSGIEnvironment:
    host, port = scope["server"] or ("localhost", 0)
    environ: WSGIEnvironment = {
        **_CONSTANTS,
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
    }
    for name, raw_value in scope["headers"]:
        key, value = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), raw_value.decode("latin-1")
        key = _UNPREFIXED.get(key, key)
        if b"_" in name and key.startswith(_CHECKED):
            continue
        if key not in environ:
            environ[key] = value
        elif key.startswith("HTTP_"):
            environ[key] += ("; " if key == "HTTP_COOKIE" else ",") + value
    return environ


def call_application(
    application: WSGIApplication, environ: WSGIEnvironment, body: bytes, note_keys: tuple[str, ...]
) -> Answer:
    """Return the whole answer, so that a client that reads slowly holds no thread. Refuse a read that has no room."""
    environ = {**environ, "wsgi.input": io.BytesIO(body)}
    head: list[Any] = []
    chunks: list[bytes] = []

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> Any:
        head[:] = int(status[:3]), [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        return chunks.append

    result = application(environ, start_response)
    try:
        # A middleware may have replaced the view's answer, or changed its bytes.
        spool = environ.get(SPOOL)
        is_spooled = spool is not None and (b"Content-Length", b"%d" % spool.size) in head[1]
        chunks.extend(() if is_spooled else result)
        content = environ[SPOOL].hand_over() if is_spooled else _put_away(b"".join(chunks), environ["REQUEST_METHOD"])
    finally:
        if hasattr(result, "close"):
            result.close()
    _collect_garbage(len(body) + (content.size if isinstance(content, Spool) else len(content)))
    return Answer(head[0], head[1], content, {key: environ[key] for key in note_keys if key in environ})


def _collect_garbage(size: int) -> None:
    """A request, its view and its answer refer to each other, and Python's collector counts objects and not bytes."""
    global _uncollected_bytes
    if size > limits.ANSWER_MEMORY_BYTES:
        _uncollected_bytes += size
        if _uncollected_bytes > _COLLECTED_BYTES:
            _uncollected_bytes = 0
            gc.collect()


def _put_away(content: bytes, method: str) -> bytes | Spool:
    if len(content) <= limits.ANSWER_MEMORY_BYTES:
        return content
    spool = Spool()
    try:
        spool.write(content)
    except Busy:
        spool.close()
        if method in ("GET", "HEAD"):
            raise
        return content  # The write has had its effect, so it can no longer be refused.
    return spool
