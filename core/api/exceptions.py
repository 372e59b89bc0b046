"""DRF's exceptions as refusals, so that the API has one error shape."""

from collections.abc import Iterator
from typing import Any

from rest_framework import exceptions
from rest_framework.exceptions import ErrorDetail
from rest_framework.settings import api_settings

from core.plain.errors import Forbidden, Refusal, Unauthenticated
from core.plain.phrases import Phrase
from core.plain.values import quote_value

_CODES = {"parse_error": "INVALID_JSON", "permission_denied": "FORBIDDEN"}


def build_no_account_refusal() -> Refusal:
    phrase = Phrase("This server needs an account: log in, or send a valid “Authorization: Token …” header.")
    return Unauthenticated("AUTHENTICATION_REQUIRED", phrase)


def build_csrf_refusal() -> Refusal:
    return Forbidden("CSRF_FAILED", Phrase("The CSRF token is missing or out of date. Reload the page and try again."))


def convert_api_exception(error: exceptions.APIException) -> Refusal:
    """Keep the first fault. A code in capitals is one of ours, and comes with a sentence that names its own cause."""
    if isinstance(error, exceptions.NotAuthenticated | exceptions.AuthenticationFailed):
        return build_no_account_refusal()
    path, detail = next(_list_faults(error.detail), ([], ErrorDetail(str(error.default_detail))))
    code = str(detail.code or error.default_code)
    if code.isupper():
        refusal = Refusal(code, str(detail))
    elif isinstance(error, exceptions.ValidationError):
        field = _name_field(error.detail, path)
        # DRF repeats an invalid choice in full, however long it is.
        fault = quote_value(str(detail), 300)
        refusal = Refusal("INVALID_OPTION", Phrase("“{field}”: {fault}", field=field, fault=fault) if field else fault)
    else:
        refusal = Refusal(_CODES.get(code, code.upper()), str(detail))
    refusal.status = error.status_code
    return refusal


def _list_faults(detail: Any) -> Iterator[tuple[list[str], ErrorDetail]]:
    """Yield each message with the path of its field, such as `["rows", "2", "guess"]`."""
    if isinstance(detail, ErrorDetail):
        yield [], detail
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        is_field = key != api_settings.NON_FIELD_ERRORS_KEY and (isinstance(detail, dict) or not isinstance(inner, str))
        yield from (([str(key), *path] if is_field else path, message) for path, message in _list_faults(inner))


def _name_field(errors: Any, path: list[str]) -> str:
    """A page's serializer gives its fields labels, and the API's leaves them their names."""
    declared = getattr(getattr(errors, "serializer", None), "_declared_fields", {})
    label = getattr(declared.get(".".join(path)), "label", None)
    return str(label) if label else quote_value(".".join(path), 100)
