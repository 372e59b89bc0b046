"""The viewset that every API route starts from, and what it reads from a request."""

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
from core.plain.errors import NotAllowed
from core.plain.jsontext import invalid_json, read_json
from core.plain.phrases import Phrase
from core.plain.values import quote_value
from core.plain.versions import ANY_VERSION, Versions, matches_etag, read_versions


class ApiViewSet(viewsets.ViewSet):
    @property
    def caller(self) -> Caller:
        return get_caller(self.request)

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response()  # DRF adds the Allow header


def read_json_body(request: HttpRequest | Request) -> Any:
    """The body as JSON, whatever its `Content-Type`. No body reads as an empty object."""
    body = request.body
    return read_json(body) if body.removeprefix(b"\xef\xbb\xbf").strip() else {}


def read_json_object(request: HttpRequest | Request) -> dict[str, Any]:
    value = read_json_body(request)
    if not isinstance(value, dict):
        raise invalid_json(Phrase("The body must be a JSON object."))
    return value


def read_if_match(request: HttpRequest | Request) -> Versions:
    header = request.META.get("HTTP_IF_MATCH")
    return read_versions(header) if header else ANY_VERSION


def is_unchanged(request: HttpRequest | Request, etag: str) -> bool:
    header = request.META.get("HTTP_IF_NONE_MATCH")
    return bool(header and matches_etag(etag, read_versions(header)))


def respond_with_etag(data: Any, etag: str, status: int = 200) -> Response:
    return Response(data, status, headers={"ETag": etag, "Cache-Control": "private, no-cache"})


def respond_if_changed(request: Request, etag: str, build: Callable[[], Any]) -> Response:
    """Answer a read with its tag, or with 304 and without building anything if the client has that state."""
    return respond_with_etag(None, etag, 304) if is_unchanged(request, etag) else respond_with_etag(build(), etag)


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    request = context["request"]
    if isinstance(error, exceptions.MethodNotAllowed):
        error = NotAllowed(
            "METHOD_NOT_ALLOWED", Phrase("This route does not take {method}.", method=quote_value(request.method))
        )
    refusal = as_refusal(error)
    return render_refusal(request._request, refusal) if refusal else None


keep_old_names(
    __name__,
    if_match="read_if_match",
    json_object="read_json_object",
    json_value="read_json_body",
    polled="respond_if_changed",
    tagged="respond_with_etag",
)
