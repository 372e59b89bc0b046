"""Decorators that open a page to people without an account. An API view sets `permission_classes` instead."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.http import HttpRequest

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
    """Let anyone reach a view, a DRF view included. For a page, Django's `login_not_required` does the same."""
    return allow_guests(allow_anyone)(view)


def is_guest_allowed(request: HttpRequest) -> bool:
    match = request.resolver_match
    check = getattr(match.func, "admits_guest", None) if match else None
    return bool(match and check and check(request, match.kwargs))
