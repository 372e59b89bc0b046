"""Counting each request against its caller's allowances."""

import ipaddress
from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from rest_framework.request import Request

from core.accounts.access import get_client_address
from core.api.authentication import TokenAuthentication
from core.http.errors import as_refusal, render_refusal
from core.http.lanes import REPEAT
from core.plain.errors import Refusal
from core.plain.values import read_whole
from core.quotas import rates

_View = TypeVar("_View", bound=Callable[..., Any])
# A body counts as one more write for each of these.
_BYTES_A_WRITE = 10 * 1024


def never_limited(view: _View) -> _View:
    """Mark a cheap view that must answer someone who is over a limit too."""
    cast(Any, view).is_never_limited = True
    return view


class RateMiddleware:
    """This comes before the checks of access, so that a refused request counts too."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]) -> HttpResponse | None:
        if settings.LUDOTHEQUE_ACCESS != "protected" or hasattr(view, "is_never_limited"):
            return None
        is_write = request.method in ("POST", "PUT", "PATCH")
        if is_write:
            cast(Any, request).counted_address = _name_address(request)
        try:
            if REPEAT not in request.META:
                _count(request, is_write)
        except (Refusal, OperationalError, InterfaceError) as error:
            return render_refusal(request, cast(Refusal, as_refusal(error)))
        return None


def _count(request: HttpRequest, is_write: bool) -> None:
    if team_id := getattr(request, "key_team_id", None):
        rate, asker = rates.REQUESTS, f"team {team_id}"
    else:
        credentials = TokenAuthentication().authenticate(cast(Request, request))
        account = credentials[0] if credentials else request.user
        if account.is_staff:
            return
        rate, asker = (
            (rates.REQUESTS, f"account {account.pk}") if account.pk else (rates.GUEST_REQUESTS, _name_address(request))
        )
    rate.spend(asker)
    if is_write:
        weight = 1 + (read_whole(request.META.get("CONTENT_LENGTH")) or 0) // _BYTES_A_WRITE
        # Writes are slowed and never stopped, so that every game can be finished.
        if rates.WRITES.try_to_spend(asker, weight):
            rates.SLOW_WRITES.spend(asker, weight)


def _name_address(request: HttpRequest) -> str:
    """Under IPv6, one machine may use any address of its network."""
    try:
        address = ipaddress.ip_address(get_client_address(request) or "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
