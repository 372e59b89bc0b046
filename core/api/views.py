"""The viewset that every API route starts from, and what it reads from a request."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from rest_framework import exceptions, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import caller_of
from core.callers import Caller
from core.error_answers import answer_refusal, as_refusal
from core.errors import NotAllowed
from core.jsontext import invalid_json, read_json
from core.phrases import Phrase
from core.values import shown
from core.versions import ANY_VERSION, Versions, matches, read_versions


class ApiViewSet(viewsets.ViewSet):
    @property
    def caller(self) -> Caller:
        return caller_of(self.request)

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response()  # DRF adds the Allow header


def json_value(request: HttpRequest | Request) -> Any:
    """The body as JSON, whatever its `Content-Type`. No body reads as an empty object."""
    body = request.body
    return read_json(body) if body.removeprefix(b"\xef\xbb\xbf").strip() else {}


def json_object(request: HttpRequest | Request) -> dict[str, Any]:
    value = json_value(request)
    if not isinstance(value, dict):
        raise invalid_json(Phrase("The body must be a JSON object."))
    return value


def if_match(request: HttpRequest | Request) -> Versions:
    header = request.META.get("HTTP_IF_MATCH")
    return read_versions(header) if header else ANY_VERSION


def is_unchanged(request: HttpRequest | Request, etag: str) -> bool:
    header = request.META.get("HTTP_IF_NONE_MATCH")
    return bool(header and matches(etag, read_versions(header)))


def tagged(data: Any, etag: str, status: int = 200) -> Response:
    return Response(data, status, headers={"ETag": etag, "Cache-Control": "private, no-cache"})


def polled(request: Request, etag: str, build: Callable[[], Any]) -> Response:
    """Answer a read with its tag, or with 304 and without building anything if the client has that state."""
    return tagged(None, etag, 304) if is_unchanged(request, etag) else tagged(build(), etag)


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    request = context["request"]
    if isinstance(error, exceptions.MethodNotAllowed):
        error = NotAllowed(
            "METHOD_NOT_ALLOWED", Phrase("This route does not take {method}.", method=shown(request.method))
        )
    refusal = as_refusal(error)
    return answer_refusal(request._request, refusal) if refusal else None
