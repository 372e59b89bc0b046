"""The token of a private seat, as the API receives it."""

from typing import Any

from django.http import HttpRequest
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from core.api.schema import describe_header
from jaipur.selectors import games

SEAT_TOKEN = describe_header(
    "X-Seat-Token", "In a private game: this seat's token, or either one where no seat is named."
)


def get_seat_token(request: HttpRequest | Request) -> str:
    return str(request.META.get("HTTP_X_SEAT_TOKEN", ""))


class HasSeatToken(BasePermission):
    """A guest needs no account for the private game whose token they send."""

    def has_permission(self, request: Request, view: Any) -> bool:
        token, arguments = get_seat_token(request), view.kwargs
        return (
            bool(token)
            and "id" in arguments
            and games.has_seat_token(arguments["id"], arguments.get("player"), [token])
        )
