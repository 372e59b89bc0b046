"""Who is asking, and whether they may open a page. The API leaves that second question to DRF's permissions."""

import ipaddress
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from core.accounts.callers import Caller
from core.accounts.guests import is_guest_allowed
from core.api.authentication import TokenAuthentication
from core.api.exceptions import build_no_account_refusal
from core.api.permissions import decides_access
from core.api.routes import is_api_view
from core.http.errors import as_refusal, build_no_session_refusal, render_refusal, wants_json


def get_caller(request: HttpRequest | Request) -> Caller:
    """A route under a team's address sets `request.key_team_id`, which then counts instead of any account."""
    if team_id := getattr(request, "key_team_id", None):
        return Caller(team_id=team_id)
    account = getattr(request, "token_account", None) or request.user
    if account.is_staff or settings.LUDOTHEQUE_ACCESS == "protected":
        return Caller(account.pk, unrestricted=account.is_staff)
    return Caller(account.pk, unrestricted=True, respects_privacy=account.is_authenticated)


def get_client_address(request: HttpRequest) -> str | None:
    """Behind our own proxy, trust only the address that it appended: the others are the client's own claim."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.LUDOTHEQUE_HTTPS else ""
    with suppress(ValueError):
        return str(ipaddress.ip_address(forwarded.rpartition(",")[2].strip()))
    return cast(str | None, request.META.get("REMOTE_ADDR"))


class AccessMiddleware:
    """Under protected access, a page needs a session or an API token, unless its view allows guests."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]) -> HttpResponse | None:
        # An API view that has replaced the default permission stays closed, as a page is.
        if is_api_view(view) and decides_access(view):
            return None
        try:
            if _has_access(request, view):
                return None
        except Exception as error:
            if refusal := as_refusal(error):
                return render_refusal(request, refusal)
            raise
        if is_api_view(view):
            return render_refusal(request, build_no_account_refusal())
        if wants_json(request):
            return render_refusal(request, build_no_session_refusal())
        return redirect_to_login(_get_return_address(request))


def _get_return_address(request: HttpRequest) -> str:
    """A login comes back with a GET, which a form's address may not take, so it returns to the form's page."""
    if request.method in SAFE_METHODS:
        return request.get_full_path()
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, request.get_host()) else reverse("home")


def _has_access(request: HttpRequest, view: Any) -> bool:
    if credentials := TokenAuthentication().authenticate(cast(Request, request)):
        # The account does not become `request.user`, because a token must not open the admin or change a password.
        cast(Any, request).token_account = credentials[0]
    has_account = get_caller(request).account_id is not None
    # DRF gives every one of its views the mark of `login_not_required`.
    is_public = not (is_api_view(view) or getattr(view, "login_required", True))
    return has_account or settings.LUDOTHEQUE_ACCESS != "protected" or is_public or is_guest_allowed(request)
