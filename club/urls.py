from club.api.me import MeViewSet
from core.api.routes import route

app_name = "club"
urlpatterns = [
    route("api/me", MeViewSet.as_view({"get": "retrieve"})),
]
