from collections.abc import Callable
from typing import Any

from core.access import admits_guests
from core.api.routes import route
from jaipur.api.games import GameViewSet
from jaipur.api.seats import SeatViewSet
from jaipur.api.tokens import sends_seat_token

GAME = "games/<int:id>"
SEAT = f"{GAME}/players/<str:player>"


def with_token(view: Callable[..., Any]) -> Callable[..., Any]:
    return admits_guests(sends_seat_token)(view)


app_name = "jaipur"
urlpatterns = [
    route(SEAT, with_token(SeatViewSet.as_view({"get": "retrieve"}))),
    route(f"{SEAT}/take-good", with_token(SeatViewSet.as_view({"post": "take_good"}))),
    route(f"{SEAT}/take-camels", with_token(SeatViewSet.as_view({"post": "take_camels"}))),
    route(f"{SEAT}/exchange", with_token(SeatViewSet.as_view({"post": "exchange"}))),
    route(f"{SEAT}/sell", with_token(SeatViewSet.as_view({"post": "sell"}))),
    route(f"{SEAT}/resign", with_token(SeatViewSet.as_view({"post": "resign"}))),
    route(f"{SEAT}/moves", with_token(SeatViewSet.as_view({"get": "legal_moves"}))),
    route(f"{SEAT}/hint", with_token(SeatViewSet.as_view({"get": "hint"}))),
    route("games", GameViewSet.as_view({"get": "index", "post": "create"})),
    route(GAME, with_token(GameViewSet.as_view({"get": "retrieve", "delete": "destroy"}))),
    route(f"{GAME}/history", with_token(GameViewSet.as_view({"get": "history"}))),
    route(f"{GAME}/replay", with_token(GameViewSet.as_view({"get": "replay"}))),
]
