from typing import Any

from django.conf import settings
from rest_framework.permissions import AllowAny, BasePermission, OperandHolder
from rest_framework.request import Request

from core.accounts.guests import is_guest_allowed


class HasAccess(BasePermission):
    """The default permission: anyone under open access, and any account under protected access."""

    def has_permission(self, request: Request, view: Any) -> bool:
        return (
            settings.LUDOTHEQUE_ACCESS != "protected"
            or request.user.is_authenticated
            or hasattr(request._request, "key_team_id")
            or is_guest_allowed(request._request)
        )


def decides_access(view: Any) -> bool:
    """Tell whether a DRF view's permissions name `HasAccess` or `AllowAny`, alone or inside `|` and `&`."""
    if view.cls.get_permissions.__module__ != "rest_framework.views":
        return False
    return any(map(_names_access, view.initkwargs.get("permission_classes", view.cls.permission_classes)))


def _names_access(permission: Any) -> bool:
    if isinstance(permission, OperandHolder):
        return _names_access(permission.op1_class) or _names_access(permission.op2_class)
    return permission in (HasAccess, AllowAny)
