from django.urls import path

from club.pages import joining, tables
from club.pages.cookies import allow_table_guests
from core.api.routes import allow_team_keys, is_api_view, route
from jaipur.api.games import GameViewSet
from jaipur.api.seats import SeatViewSet
from jaipur.models import SLUG, Game
from jaipur.pages import lobby, replay, table

GAME = "games/<int:id>"
SEAT = f"{GAME}/players/<str:player>"
allow_seat_holders = allow_table_guests(SLUG)

app_name = "jaipur"
urlpatterns = [
    route(SEAT, SeatViewSet.as_view({"get": "retrieve"})),
    route(f"{SEAT}/take-good", SeatViewSet.as_view({"post": "take_good"})),
    route(f"{SEAT}/take-camels", SeatViewSet.as_view({"post": "take_camels"})),
    route(f"{SEAT}/exchange", SeatViewSet.as_view({"post": "exchange"})),
    route(f"{SEAT}/sell", SeatViewSet.as_view({"post": "sell"})),
    route(f"{SEAT}/resign", SeatViewSet.as_view({"post": "resign"})),
    route(f"{SEAT}/moves", SeatViewSet.as_view({"get": "legal_moves"})),
    route(f"{SEAT}/hint", SeatViewSet.as_view({"get": "hint"})),
    route("games", GameViewSet.as_view({"get": "index", "post": "create"})),
    route(GAME, GameViewSet.as_view({"get": "retrieve", "delete": "destroy"})),
    route(f"{GAME}/history", GameViewSet.as_view({"get": "history"})),
    route(f"{GAME}/replay", GameViewSet.as_view({"get": "replay"})),
    path("jaipur/", lobby.page, name="lobby"),
    path("jaipur/yours/", lobby.own_games, name="own-games"),
    path("jaipur/start/", lobby.start, name="start"),
    *joining.build_routes(SLUG),
    *tables.build_routes(Game),
    path(f"jaipur/{GAME}/", allow_seat_holders(table.watch_page), name="watch"),
    path(f"jaipur/{GAME}/state/", allow_seat_holders(table.state)),
    path(f"jaipur/{GAME}/replay/", allow_seat_holders(replay.page), name="replay"),
    path(f"jaipur/{SEAT}/", allow_seat_holders(table.seat_page), name="table"),
    path(f"jaipur/{SEAT}/state/", allow_seat_holders(table.state)),
    path(f"jaipur/{SEAT}/preview/", allow_seat_holders(table.preview)),
    path(f"jaipur/{SEAT}/play/", allow_seat_holders(table.play)),
    path(f"jaipur/{SEAT}/hint/", allow_seat_holders(table.hint)),
    path(f"jaipur/{SEAT}/resign/", allow_seat_holders(table.resign)),
]
allow_team_keys(each for each in urlpatterns if is_api_view(each.callback))
