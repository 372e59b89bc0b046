from django.urls import URLPattern, include, path

from core.api.routes import allow_team_keys, route
from rongeurs.access import guard_pages
from rongeurs.api.careers import CareerViewSet
from rongeurs.api.characters import CharacterViewSet
from rongeurs.api.turns import TurnViewSet
from rongeurs.api.worlds import WorldViewSet
from rongeurs.pages import careers, characters, desk, lobby, reports, stage


def build_game_routes() -> list[URLPattern]:
    return [
        route("characters/<str:name>", CharacterViewSet.as_view({"get": "retrieve"})),
        route("characters", CharacterViewSet.as_view({"get": "index", "post": "create"})),
        route("hamstagram/<str:name>", CharacterViewSet.as_view({"get": "hamstagram"})),
        route("rattedin/<str:name>", CharacterViewSet.as_view({"get": "rattedin"})),
        route("rattedin/<str:name>/request", CharacterViewSet.as_view({"post": "request_contact"})),
        route("turn", TurnViewSet.as_view({"post": "play"})),
        route("turns", TurnViewSet.as_view({"get": "index"})),
        route("turns/<int:number>", TurnViewSet.as_view({"get": "retrieve"})),
        route("queue", WorldViewSet.as_view({"get": "queue"})),
        route("reset", WorldViewSet.as_view({"post": "reset"})),
        route("movies", CareerViewSet.as_view({"get": "movies", "post": "propose"})),
        route("actions", CareerViewSet.as_view({"post": "act"})),
        route("lawsuits", CareerViewSet.as_view({"get": "lawsuits"})),
    ]


world_pages = [
    path("", stage.page, name="stage"),
    path("cast/", characters.table, name="cast"),
    path("cast/<str:name>/", characters.profile, name="character"),
    path("chronicle/", reports.page, name="chronicle"),
    path("movies/", careers.movies, name="movies"),
    path("lawsuits/", careers.lawsuits, name="lawsuits"),
    path("queue/", stage.queue, name="queue"),
    path("queue/character/", desk.add_character, name="add-character"),
    path("queue/cast/", desk.add_cast, name="add-cast"),
    path("queue/contact/", desk.request_contact, name="request-contact"),
    path("queue/movie/", desk.propose_movie, name="propose-movie"),
    path("queue/action/", desk.take_action, name="take-action"),
    path("forecast/", desk.forecast, name="forecast"),
    path("suggestions/", desk.suggestions, name="suggestions"),
    path("turn/", desk.play, name="play"),
    path("timer/", desk.set_timer, name="timer"),
    path("share/", lobby.share, name="share"),
    path("reset/", lobby.reset, name="reset"),
    path("delete/", lobby.delete, name="delete"),
]

app_name = "rongeurs"
urlpatterns = [
    path("", include(allow_team_keys(build_game_routes())), {"slug": None}),
    route("worlds", WorldViewSet.as_view({"get": "index", "post": "create"})),
    route(
        "worlds/<str:slug>", WorldViewSet.as_view({"get": "retrieve", "patch": "partial_update", "delete": "destroy"})
    ),
    path("worlds/<str:slug>/", include(build_game_routes())),
    path("rongeurs/", lobby.index, name="index"),
    path("rongeurs/new/", lobby.create, name="create"),
    path("rongeurs/worlds/<str:slug>/", include(guard_pages(world_pages))),
]
