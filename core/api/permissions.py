from typing import Any

from django.conf import settings
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from core.accounts.guests import is_guest_allowed


class HasAccess(BasePermission):
    """The default permission: anyone under open access, and any account under protected access."""

    def has_permission(self, request: Request, view: Any) -> bool:
        return (
            settings.LUDOTHEQUE_ACCESS != "protected"
            or request.user.is_authenticated
            or is_guest_allowed(request._request)
        )
