"""How the API learns whose request it is. A request that names no account is left to the permissions."""

from typing import Any, cast

from django.conf import settings
from django.contrib.auth.models import User
from django.http import QueryDict
from rest_framework import authentication, exceptions
from rest_framework.authtoken.models import Token
from rest_framework.request import Request

from core.api.exceptions import build_csrf_refusal
from core.db.rows import find


class TokenAuthentication(authentication.TokenAuthentication):
    """A wrong token counts as none, because a guest or an open server needs no account."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        plain: Any = getattr(request, "_request", request)
        if "HTTP_AUTHORIZATION" not in plain.META:
            return None
        # The rate limits ask first, and then the view.
        if not hasattr(plain, "token_credentials"):
            try:
                plain.token_credentials = super().authenticate(request)
            except exceptions.AuthenticationFailed:
                plain.token_credentials = None
        return cast(tuple[Any, Any] | None, plain.token_credentials)

    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        # The ORM would take longer to build its join than the rest of a read takes.
        token = find(Token, "key", key) if "\0" not in key else None
        account = find(User, "id", token.user_id) if token else None
        if not (account and account.is_active):
            raise exceptions.AuthenticationFailed
        return account, token


class SessionAuthentication(authentication.SessionAuthentication):
    """Open access ignores the session, so that a course's client works in a browser that is logged in to the admin."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        # A team's address ignores it for the same reason.
        is_ignored = settings.LUDOTHEQUE_ACCESS != "protected" or hasattr(request._request, "key_team_id")
        return None if is_ignored else super().authenticate(request)

    def enforce_csrf(self, request: Request) -> None:
        # The token comes in a header. Django would first look for it in the body, which is never a form here.
        request._request.POST = QueryDict()
        try:
            super().enforce_csrf(cast(Request, request._request))
        except exceptions.PermissionDenied:
            raise build_csrf_refusal() from None
