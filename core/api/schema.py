"""Describing an operation in the OpenAPI schema."""

import re
from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus
from typing import Any, TypeVar

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import is_serializer
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.serializers import Serializer

from core.api.shapes import Error, build_schema
from core.deprecation import keep_old_names

_Method = TypeVar("_Method", bound=Callable[..., Any])


def describe_header(name: str, description: str) -> OpenApiParameter:
    return OpenApiParameter(name, str, OpenApiParameter.HEADER, description=description)


IDEMPOTENCY_KEY = describe_header(
    "Idempotency-Key", "A repeat within 24 hours gets the first answer and has no effect."
)
IF_MATCH = describe_header("If-Match", "An ETag read earlier: the write is refused if the state has changed since.")
IF_NONE_MATCH = describe_header("If-None-Match", "An ETag read earlier: the answer is 304 while nothing has changed.")
_PREFER = describe_header(
    "Prefer",
    "With `wait=25`, a 304 is held until the state changes or that many seconds have passed, 55 at most.",
)
_PREFERENCE_APPLIED = OpenApiParameter(
    "Preference-Applied",
    str,
    OpenApiParameter.HEADER,
    description="The server has waited. Without this header, pause before you ask again.",
    response=[304],
)
_RETRY_AFTER = OpenApiParameter(
    "Retry-After", int, OpenApiParameter.HEADER, description="The seconds to wait.", response=[429, 503]
)

_HEADER_ERRORS = {IDEMPOTENCY_KEY.name: (422, "IDEMPOTENCY_KEY_REUSED"), IF_MATCH.name: (412, "STALE_VERSION")}
_COMMON_ERRORS = {
    400: ["INVALID_OPTION"],
    401: ["AUTHENTICATION_REQUIRED"],
    403: ["ORIGIN_NOT_ALLOWED", "PROXY_NOT_ALLOWED", "CSRF_FAILED"],
    404: ["NOT_FOUND"],
    413: ["BODY_TOO_LARGE"],
    429: ["RATE_LIMITED"],
    503: ["BUSY"],
}


def operation(
    summary: str,
    *,
    answers: Mapping[Any, Any],
    body: Any = None,
    query: type[Serializer[Any]] | None = None,
    parameters: Sequence[OpenApiParameter] = (),
    errors: Mapping[int, Sequence[str]] | None = None,
    body_example: Any = None,
    example: Any = None,
) -> Callable[[_Method], _Method]:
    """Describe a viewset's method, whose docstring becomes the operation's description.

    `answers` maps a status to a serializer, a JSON type or None, and a `(status, media type)` to `bytes`.
    `body` is a serializer, the type of the JSON, or `bytes`. `example` shows the first answer.
    """
    codes = {status: list(listed) for status, listed in (errors or {}).items()}
    if body not in (None, bytes):
        codes.setdefault(400, []).append("INVALID_JSON")
    for status, code in (_HEADER_ERRORS[each.name] for each in parameters if each.name in _HEADER_ERRORS):
        codes.setdefault(status, []).append(code)
    for status, listed in _COMMON_ERRORS.items():
        codes.setdefault(status, []).extend(listed)

    # A generated client reads an answer as the first media type that it knows, and few know `image/png`.
    files = {(key[0], "application/octet-stream"): bytes for key, hint in answers.items() if hint is bytes}
    responses: dict[Any, Any] = {key: _describe_response(key, hint) for key, hint in (files | dict(answers)).items()}
    if IF_NONE_MATCH in parameters:
        responses[304] = OpenApiResponse(description="Nothing has changed.")
    for status, listed in sorted(codes.items()):
        kind = answers[status] | Error if status in answers else Error
        responses[status] = OpenApiResponse(build_schema(kind), ", ".join(f"`{code}`" for code in listed))

    first = next(iter(answers))
    examples = [OpenApiExample("Request", body_example, request_only=True)] if body_example is not None else []
    if example is not None:
        examples.append(OpenApiExample("Answer", example, response_only=True, status_codes=[first]))
    tag = OpenApiParameter("ETag", str, OpenApiParameter.HEADER, description="This state's version.", response=[first])
    waiting = [_PREFER, tag, _PREFERENCE_APPLIED] if IF_NONE_MATCH in parameters else []
    return extend_schema(
        summary=summary,
        request=_describe_request(body),
        parameters=[*parameters, *([query] if query else []), *waiting, _RETRY_AFTER],
        responses=responses,
        examples=examples,
    )


def _describe_response(key: int | tuple[int, str], hint: Any) -> OpenApiResponse:
    content = (
        OpenApiTypes.BINARY if hint is bytes else hint if hint is None or is_serializer(hint) else build_schema(hint)
    )
    return OpenApiResponse(content, HTTPStatus(key if isinstance(key, int) else key[0]).phrase)


def _describe_request(body: Any) -> Any:
    if body is bytes:
        return {"application/octet-stream": OpenApiTypes.BINARY}
    if body is None or is_serializer(body):
        return body
    return {"application/json": build_schema(body)}


class Schema(AutoSchema):
    """Group operations by app, and name each after its method and path, since one view may serve several paths."""

    def get_tags(self) -> list[str]:
        app = type(self.view).__module__.partition(".")[0]
        return ["server" if app == "core" else app]

    def get_operation_id(self) -> str:
        words = re.findall(r"[a-zA-Z]+", self.path.replace("{", "by-"))
        return "_".join([self.method.lower(), *words])

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        described = super().get_operation(*args, **kwargs)
        if described and self.method in ("POST", "PUT", "PATCH") and "429" in described["responses"]:
            described["responses"]["429"]["description"] += ", or `QUOTA_EXCEEDED` if it would store more"
        return described

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False  # An answer's type already says whether it is a list.


keep_old_names(__name__, header="describe_header")
