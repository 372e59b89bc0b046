"""The middleware that checks every request before its view runs, and answers the refusals that pages raise."""

import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from rest_framework.permissions import SAFE_METHODS

from core.api.routes import is_api_path
from core.http.bodies import SERVER_REFUSAL, build_too_large_refusal
from core.http.errors import as_refusal, render_refusal
from core.plain import limits
from core.plain.errors import Forbidden, NotAllowed, Refusal, TooLarge
from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_whole

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class GateMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        _drop_default_ports(request)
        try:
            _check_proxy(request)
            _check_origin(request)
            _check_body(request)
            _check_query(request)
        except Refusal as refusal:
            return render_refusal(request, refusal)
        response = self.get_response(request)
        if etag := response.get("ETag"):
            response["ETag"] = str(etag)  # Ours are a subclass of `str`, which `runserver` would refuse.
        if response.status_code == 304:
            # A cache takes a 304's headers for those of the body that it holds.
            del response["Content-Length"], response["Content-Type"]
        if isinstance(response, HttpResponseNotAllowed):
            # Django's answer is empty, so a browser would show an error page of its own.
            phrase = Phrase("This address cannot be opened in that way. Go back to the page that led here.")
            response, allowed = render_refusal(request, NotAllowed("METHOD_NOT_ALLOWED", phrase)), response["Allow"]
            response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        refusal = as_refusal(exception)
        return render_refusal(request, refusal) if refusal else None


def _drop_default_ports(request: HttpRequest) -> None:
    """A proxy may write `Host: example.org:443` where the browser's origin has no port. They name one server."""
    meta = request.META
    scheme = meta.get("HTTP_ORIGIN", "").partition("://")[0].lower()
    port = _DEFAULT_PORTS[scheme if scheme in _DEFAULT_PORTS else str(request.scheme)]
    for header in ("HTTP_HOST", "HTTP_ORIGIN"):
        if header in meta:
            meta[header] = meta[header].removesuffix(port)


def _check_proxy(request: HttpRequest) -> None:
    if settings.LUDOTHEQUE_ACCESS_CHOSEN or settings.LUDOTHEQUE_ACCESS != "open":
        return
    names = "\n" + "\n".join(request.META)
    if "HTTP_FORWARDED" in request.META or "\nHTTP_X_FORWARDED_" in names:
        raise Forbidden(
            "PROXY_NOT_ALLOWED",
            Phrase(
                "This request came through a proxy, and this server needs no account. "
                "Set LUDOTHEQUE_ACCESS to protected, or to open if that is what you want."
            ),
        )


def _check_origin(request: HttpRequest) -> None:
    origin = request.META.get("HTTP_ORIGIN")
    if origin is None or request.method in SAFE_METHODS:
        return
    ours = origin.partition("://")[2].lower() == request.get_host().lower()
    if not ours and not any(re.match(pattern, origin) for pattern in settings.CORS_ALLOWED_ORIGIN_REGEXES):
        raise Forbidden(
            "ORIGIN_NOT_ALLOWED",
            Phrase(
                "Pages from {origin} may not write here. LUDOTHEQUE_CORS_ORIGINS lists those that may.",
                origin=quote_value(origin, 100),
            ),
        )


def _check_body(request: HttpRequest) -> None:
    if refusal := request.META.pop(SERVER_REFUSAL, None):
        raise refusal
    size = read_whole(request.META.get("CONTENT_LENGTH")) or 0
    if size > limits.BODY_BYTES:
        raise build_too_large_refusal()
    # The API reads JSON whatever the type says, and curl calls every body a form.
    is_form = request.content_type == "application/x-www-form-urlencoded"
    if is_form and size > limits.FORM_BYTES and not is_api_path(request.path_info):
        raise TooLarge("BODY_TOO_LARGE", Phrase("The form is over {limit} kB.", limit=limits.FORM_BYTES // 2**10))


def _check_query(request: HttpRequest) -> None:
    # PostgreSQL cannot even compare a text that holds NUL, so no search box may pass one on.
    if "%00" in request.META.get("QUERY_STRING", ""):
        raise Refusal("INVALID_OPTION", Phrase("The query string holds a null character."))
