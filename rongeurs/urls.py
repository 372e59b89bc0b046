from django.urls import URLPattern, include, path

from core.api.routes import route
from rongeurs.api.careers import CareerViewSet
from rongeurs.api.characters import CharacterViewSet
from rongeurs.api.turns import TurnViewSet
from rongeurs.api.worlds import WorldViewSet


def game_routes() -> list[URLPattern]:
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
    ]


career_routes = [
    route("movies", CareerViewSet.as_view({"get": "movies", "post": "propose"})),
    route("actions", CareerViewSet.as_view({"post": "act"})),
    route("lawsuits", CareerViewSet.as_view({"get": "lawsuits"})),
]

app_name = "rongeurs"
urlpatterns = [
    *game_routes(),
    route("worlds", WorldViewSet.as_view({"get": "index", "post": "create"})),
    route("worlds/<str:slug>", WorldViewSet.as_view({"get": "retrieve", "delete": "destroy"})),
    path("worlds/<str:slug>/", include([*game_routes(), *career_routes])),
]
