"""Answering with a list of any length, in memory that does not grow with it."""

import hashlib
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from functools import cached_property
from itertools import islice
from typing import Any, cast

from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from rest_framework.request import Request

from core.api.renderers import dump_json
from core.api.views import build_etag_headers, respond_with_etag
from core.db.transactions import read_snapshot
from core.http.spools import SPOOL, Spool
from core.live.tags import ETag, is_unchanged

_Build = Callable[[list[Any]], Iterable[Any]]


class _LargeResponse(StreamingHttpResponse):
    """A test reads this like any other answer, since whether a list is large depends on the data."""

    @cached_property
    def content(self) -> bytes:  # type: ignore[override]
        return self.getvalue()

    @property
    def text(self) -> str:  # type: ignore[override]
        return self.content.decode()


def respond_with_list(
    request: Request,
    rows: Iterable[Any],
    build: _Build = list,
    *,
    batch: int = 1000,
    inside: tuple[Mapping[str, Any], str] | None = None,
    etag: str = "",
    topics: Iterable[str] = (),
) -> HttpResponseBase:
    """Answer with the JSON array of what `build` makes of each batch of rows. A queryset is read from one snapshot.

    The whole answer is written before any of it is sent, so it has a length, and a failure is an ordinary error.
    With `inside`, the array is the last field of an object, given as its other fields and the array's name.
    The list has the tag `etag` or, with `topics`, one that is made from its bytes and its `Versioned` rows' tags.
    """
    if etag and is_unchanged(request, etag):
        return respond_with_etag(None, etag, 304)
    start, end = (dump_json({**inside[0], inside[1]: []})[:-2], b"]}") if inside else (b"[", b"]")
    with ExitStack() as cleanup:
        spool = cleanup.enter_context(closing(Spool()))
        spool.write(start)
        with ExitStack() as reading:
            separator, state = b"", hashlib.sha256()
            for part in _split(rows, batch, reading):
                if items := dump_json(list(build(part)))[1:-1]:
                    spool.write(separator + items)
                    separator = b","
                if topics:
                    state.update(items + "".join(getattr(row, "etag", "") for row in part).encode())
        spool.write(end)
        if topics and is_unchanged(request, etag := ETag(f'"{state.hexdigest()[:32]}"', topics)):
            return respond_with_etag(None, etag, 304)
        headers = {"Content-Type": "application/json"} | (build_etag_headers(etag) if etag else {})
        if not spool.is_on_disk:
            return HttpResponse(b"".join(spool), headers=headers)
        cleanup.pop_all()  # The response closes it.
    request.META[SPOOL] = spool
    return _LargeResponse(spool, headers=headers | {"Content-Length": str(spool.size)})


def _split(rows: Iterable[Any], batch: int, reading: ExitStack) -> Iterator[list[Any]]:
    if isinstance(rows, QuerySet):
        # Most lists are short, and one plain query is quicker than a transaction with a cursor.
        if batch > 1 and len(first := list(rows[: batch + 1])) <= batch:
            return iter([first])
        reading.enter_context(read_snapshot())
        # A cursor that stayed open after a failure would keep SQLite's snapshot for this thread's next request.
        rows = reading.enter_context(closing(cast(Generator[Any, None, None], rows.iterator(batch))))
    remaining = iter(rows)
    return iter(lambda: list(islice(remaining, batch)), [])
