"""Answering a page that follows changes through `core/live.js`."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified

from core.live.tags import ETag, is_unchanged


def render_if_changed(request: HttpRequest, etag: ETag, render: Callable[[], HttpResponse]) -> HttpResponse:
    """Answer 304 if the page already shows this tag, so that the request can wait. Only otherwise call `render`."""
    response = HttpResponseNotModified() if is_unchanged(request, etag) else render()
    response.headers.setdefault("ETag", etag)
    return response
