"""A body is JSON whatever its `Content-Type` says, since `curl -d` calls every body a form."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

from core.plain.errors import Refusal
from core.plain.jsontext import invalid_json, read_json
from core.plain.phrases import Phrase

NOT_AN_OBJECT = Phrase("The body must be a JSON object.")


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: Any, media_type: str | None = None, parser_context: Mapping[str, Any] | None = None) -> Any:
        assert parser_context
        return read_json_body(parser_context["request"])


def has_body(request: HttpRequest | Request) -> bool:
    return bool(request.body.removeprefix(b"\xef\xbb\xbf").strip())


def read_json_body(request: HttpRequest | Request) -> Any:
    """Return the body as JSON, or an empty object if there is none.

    The request keeps the outcome, so that a body that was parsed before a transaction is not parsed again inside it.
    """
    kept = vars(request)
    if "json_body" not in kept:
        try:
            kept["json_body"] = read_json(request.body) if has_body(request) else {}
        except Refusal as refusal:
            kept["json_body"] = refusal
    if isinstance(kept["json_body"], Refusal):
        raise kept["json_body"]
    return kept["json_body"]


def read_json_object(request: HttpRequest | Request) -> dict[str, Any]:
    """Return a body that the rules will validate, in place of a serializer."""
    value = read_json_body(request)
    if not isinstance(value, dict):
        raise invalid_json(NOT_AN_OBJECT)
    return value
