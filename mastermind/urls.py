from core.api.routes import route
from mastermind.api.coach import CoachViewSet
from mastermind.api.games import GameViewSet

app_name = "mastermind"
urlpatterns = [
    route("api/games", GameViewSet.as_view({"get": "list", "post": "create"})),
    route("api/games/<str:id>", GameViewSet.as_view({"get": "retrieve", "delete": "destroy"})),
    route("api/games/<str:id>/guess", GameViewSet.as_view({"post": "guess"})),
    route("api/games/<str:id>/resign", GameViewSet.as_view({"post": "resign"})),
    route("api/games/<str:id>/hint", CoachViewSet.as_view({"post": "hint"})),
    route("api/games/<str:id>/review", CoachViewSet.as_view({"get": "review"})),
    route("api/solver", CoachViewSet.as_view({"post": "advise"})),
]
