from core.api.routes import route
from mastermind.api.games import GameViewSet

app_name = "mastermind"
urlpatterns = [
    route("api/games", GameViewSet.as_view({"get": "list", "post": "create"})),
    route("api/games/<str:id>", GameViewSet.as_view({"get": "retrieve", "delete": "destroy"})),
    route("api/games/<str:id>/guess", GameViewSet.as_view({"post": "guess"})),
]
