from django.urls import path

from core.api.routes import route
from mastermind.api.coach import CoachViewSet
from mastermind.api.games import GameViewSet
from mastermind.pages import codemaker, lobby, play, review

app_name = "mastermind"
urlpatterns = [
    route("api/games", GameViewSet.as_view({"get": "list", "post": "create"})),
    route(
        "api/games/<str:id>", GameViewSet.as_view({"get": "retrieve", "patch": "partial_update", "delete": "destroy"})
    ),
    route("api/games/<str:id>/guess", GameViewSet.as_view({"post": "guess"})),
    route("api/games/<str:id>/resign", GameViewSet.as_view({"post": "resign"})),
    route("api/games/<str:id>/hint", CoachViewSet.as_view({"post": "hint"})),
    route("api/games/<str:id>/review", CoachViewSet.as_view({"get": "review"})),
    route("api/solver", CoachViewSet.as_view({"post": "advise"})),
    path("mastermind/", lobby.index, name="index"),
    path("mastermind/finished/", lobby.finished, name="finished"),
    path("mastermind/new/", lobby.start, name="start"),
    path("mastermind/solver/", codemaker.page, name="codemaker"),
    path("mastermind/games/<str:name>/", play.page, name="play"),
    path("mastermind/games/<str:name>/guess/", play.guess, name="guess"),
    path("mastermind/games/<str:name>/hint/", play.hint, name="hint"),
    path("mastermind/games/<str:name>/resign/", play.resign, name="resign"),
    path("mastermind/games/<str:name>/share/", lobby.share, name="share"),
    path("mastermind/games/<str:name>/delete/", lobby.delete, name="delete"),
    path("mastermind/games/<str:name>/review/", review.page, name="review"),
]
