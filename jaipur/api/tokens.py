"""The token of a private seat, as the API receives it."""

from typing import Any

from django.http import HttpRequest
from rest_framework.request import Request

from core.api.schema import describe_header
from jaipur.selectors import games

SEAT_TOKEN = describe_header(
    "X-Seat-Token", "In a private game: this seat's token, or either one where no seat is named."
)


def seat_token(request: HttpRequest | Request) -> str:
    return str(request.META.get("HTTP_X_SEAT_TOKEN", ""))


def sends_seat_token(request: HttpRequest, arguments: dict[str, Any]) -> bool:
    token = seat_token(request)
    return bool(token) and games.opens(arguments["id"], arguments.get("player"), [token])
