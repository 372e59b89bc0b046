from django.urls import path

from club.pages import joining, tables
from club.pages.cookies import allow_table_guests
from core.api.routes import route
from skirmish.api.games import GameViewSet
from skirmish.api.playtests import PlaytestViewSet
from skirmish.api.seats import SeatViewSet
from skirmish.models import SLUG, Game
from skirmish.pages import lobby, replay, table

GAME = "api/skirmishes/<int:id>"
SEAT = f"{GAME}/players/<str:player>"
GAME_PAGE = "skirmish/games/<int:id>"
SEAT_PAGE = f"{GAME_PAGE}/players/<str:player>"
allow_seat_holders = allow_table_guests(SLUG)

app_name = "skirmish"
urlpatterns = [
    route(SEAT, SeatViewSet.as_view({"get": "retrieve"})),
    route(f"{SEAT}/moves", SeatViewSet.as_view({"get": "legal_moves", "post": "play"})),
    route(f"{SEAT}/resign", SeatViewSet.as_view({"post": "resign"})),
    route("api/playtests", PlaytestViewSet.as_view({"post": "create"})),
    route("api/playtests/<str:id>", PlaytestViewSet.as_view({"get": "retrieve"})),
    route("api/playtests/<str:id>/stop", PlaytestViewSet.as_view({"post": "stop"})),
    route("api/skirmishes", GameViewSet.as_view({"get": "index", "post": "create"})),
    route(GAME, GameViewSet.as_view({"get": "retrieve", "delete": "destroy"})),
    route(f"{GAME}/history", GameViewSet.as_view({"get": "history"})),
    route(f"{GAME}/replay", GameViewSet.as_view({"get": "replay"})),
    path("skirmish/", lobby.page, name="lobby"),
    path("skirmish/maps/", lobby.maps, name="maps"),
    path("skirmish/start/", lobby.start, name="start"),
    *tables.build_routes(Game),
    *joining.build_routes(SLUG),
    path(f"{GAME_PAGE}/", allow_seat_holders(table.watch_page), name="watch"),
    path(f"{GAME_PAGE}/state/", allow_seat_holders(table.state)),
    path(f"{GAME_PAGE}/replay/", allow_seat_holders(replay.page), name="replay"),
    path(f"{GAME_PAGE}/replay/steps/", allow_seat_holders(replay.steps)),
    path(f"{SEAT_PAGE}/", allow_seat_holders(table.seat_page), name="table"),
    path(f"{SEAT_PAGE}/state/", allow_seat_holders(table.state)),
    path(f"{SEAT_PAGE}/play/", allow_seat_holders(table.play)),
]
