"""Open and protected access. Under protected access a route needs an account unless it is marked otherwise."""

import ipaddress
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from rest_framework import exceptions
from rest_framework.authentication import SessionAuthentication, TokenAuthentication
from rest_framework.request import Request

from core.accounts.callers import Caller
from core.api.routes import is_api_path
from core.http.errors import as_refusal, csrf_refusal, render_refusal, wants_json
from core.http.gate import SAFE_METHODS
from core.plain.errors import Unauthenticated
from core.plain.phrases import Phrase

_View = TypeVar("_View", bound=Callable[..., Any])
GuestCheck = Callable[[HttpRequest, dict[str, Any]], bool]


def allow_guests(check: GuestCheck) -> Callable[[_View], _View]:
    """Let a view be reached without an account whenever `check(request, route_arguments)` is true."""

    def mark(view: _View) -> _View:
        cast(Any, view).admits_guest = check
        return view

    return mark


def allow_anyone(request: HttpRequest, arguments: dict[str, Any]) -> bool:
    return True


def public(view: _View) -> _View:
    """Let anyone reach a view. `tests/core/test_access.py` lists every such view."""
    return allow_guests(allow_anyone)(view)


def get_caller(request: HttpRequest | Request) -> Caller:
    return cast(Caller, cast(Any, request).caller)


def get_client_address(request: HttpRequest) -> str | None:
    """Behind our own proxy, the address that it appended; whatever comes before that is the client's own claim."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.LUDOTHEQUE_HTTPS else ""
    with suppress(ValueError):
        return str(ipaddress.ip_address(forwarded.rpartition(",")[2].strip()))
    return cast(str | None, request.META.get("REMOTE_ADDR"))


class AccessMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]) -> HttpResponse | None:
        try:
            return _admit(request, view, kwargs)
        except Exception as error:
            if refusal := as_refusal(error):
                return render_refusal(request, refusal)
            raise


def _admit(request: HttpRequest, view: Any, arguments: dict[str, Any]) -> HttpResponse | None:
    protected = settings.LUDOTHEQUE_ACCESS == "protected"
    check = getattr(view, "admits_guest", None)
    account = _token_account(request) or _session_account(request, protected)
    cast(Any, request).caller = (
        Caller(account.pk, account.is_staff or not protected) if account else Caller(None, not protected)
    )
    if not protected or account or (check and check(request, arguments)) or _is_admin_login(request):
        return None
    if wants_json(request):
        raise Unauthenticated(
            "AUTHENTICATION_REQUIRED",
            Phrase("This server needs an account: log in, or send a valid “Authorization: Token …” header."),
        )
    return redirect_to_login(request.get_full_path())


def _token_account(request: HttpRequest) -> User | None:
    if "HTTP_AUTHORIZATION" not in request.META:
        return None
    try:
        found = TokenAuthentication().authenticate(cast(Request, request))
    except exceptions.AuthenticationFailed:
        return None
    return found[0] if found else None


def _session_account(request: HttpRequest, protected: bool) -> User | None:
    api = is_api_path(request.path_info)
    # Under open access a course's client must work unchanged, even in a browser that is logged in to the admin.
    if (api and not protected) or not isinstance(request.user, User):
        return None
    if api and request.method not in SAFE_METHODS:
        request.POST = QueryDict()  # the token comes in a header: the body is never a form, whatever its label
        try:
            SessionAuthentication().enforce_csrf(cast(Request, request))
        except exceptions.PermissionDenied:
            raise csrf_refusal() from None
    return request.user


def _is_admin_login(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.view_name == "admin:login"
