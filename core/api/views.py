"""The viewset that every API route starts from, and the responses that carry an ETag."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from rest_framework import exceptions, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from core.accounts.access import get_caller
from core.accounts.callers import Caller
from core.deprecation import keep_old_names
from core.http.errors import as_refusal, render_refusal
from core.live.tags import is_unchanged
from core.plain.errors import NotAllowed
from core.plain.phrases import Phrase
from core.plain.values import quote_value
from core.plain.versions import ANY_VERSION, Versions, read_versions


class ApiViewSet(viewsets.ViewSet):
    @property
    def caller(self) -> Caller:
        return get_caller(self.request)

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response()  # DRF adds the Allow header.


def read_if_match(request: HttpRequest | Request) -> Versions:
    header = request.META.get("HTTP_IF_MATCH")
    return read_versions(header) if header else ANY_VERSION


def build_etag_headers(etag: str) -> dict[str, str]:
    return {"ETag": etag, "Cache-Control": "private, no-cache"}


def respond_with_etag(data: Any, etag: str, status: int = 200) -> Response:
    return Response(data, status, headers=build_etag_headers(etag))


def respond_if_changed(request: Request, etag: str, build: Callable[[], Any]) -> Response:
    """Answer 304 if the client already has this ETag. Only otherwise is `build` called for the data."""
    return respond_with_etag(None, etag, 304) if is_unchanged(request, etag) else respond_with_etag(build(), etag)


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """Answer a refusal, or one of DRF's exceptions, in the one error shape. Django's own go on to its handlers."""
    request = context["request"]
    if isinstance(error, exceptions.MethodNotAllowed):
        error = NotAllowed(
            "METHOD_NOT_ALLOWED", Phrase("This route does not take {method}.", method=quote_value(request.method))
        )
    refusal = as_refusal(error)
    if refusal is None:
        return None
    response = render_refusal(request._request, refusal)
    if seconds := getattr(error, "wait", None):
        response["Retry-After"] = str(seconds)
    return response


keep_old_names(
    __name__,
    if_match="read_if_match",
    json_object="core.api.parsers:read_json_object",
    json_value="core.api.parsers:read_json_body",
    polled="respond_if_changed",
    tagged="respond_with_etag",
)
