from django.contrib.auth.decorators import login_not_required
from django.urls import path

from core.api.routes import route
from mapeditor.api.manager import MapViewSet
from mapeditor.api.stored import StoredViewSet
from mapeditor.api.tools import ToolViewSet
from mapeditor.pages import editor, gallery, pictures

app_name = "mapeditor"
urlpatterns = [
    route("game-manager", MapViewSet.as_view({"get": "list", "put": "save"})),
    route(
        "game-manager/verify",
        MapViewSet.as_view({"post": "verify", "get": "retrieve_namesake", "delete": "destroy_namesake"}),
    ),
    route("game-manager/<str:name>", MapViewSet.as_view({"get": "retrieve", "delete": "destroy"})),
    route("game-manager/visibility/<str:name>", MapViewSet.as_view({"get": "visibility", "patch": "toggle"})),
    route("api/maps/report", ToolViewSet.as_view({"post": "report"})),
    route("api/maps/paint", ToolViewSet.as_view({"post": "paint"})),
    route("api/maps/import", ToolViewSet.as_view({"post": "read_file"})),
    route("api/maps/<str:id>", StoredViewSet.as_view({"get": "retrieve", "patch": "partial_update"})),
    route("api/maps/<str:id>/preview", StoredViewSet.as_view({"get": "preview"})),
    route("api/maps/<str:id>/export/<str:kind>", StoredViewSet.as_view({"get": "export"}), "export"),
    route("api/maps/<str:id>/revisions", StoredViewSet.as_view({"get": "revisions"})),
    route("api/maps/<str:id>/revisions/<int:number>", StoredViewSet.as_view({"get": "revision"})),
    route("api/maps/<str:id>/revisions/<int:number>/preview", StoredViewSet.as_view({"get": "revision_preview"})),
    route("api/maps/<str:id>/revisions/<int:number>/restore", StoredViewSet.as_view({"post": "restore"})),
    path("maps/tiles/<str:name>.png", login_not_required(pictures.tile), name="tile"),
    path("maps/samples/<int:size>.png", pictures.sample, name="sample"),
    path("maps/", gallery.gallery, name="gallery"),
    path("maps/new/", editor.new, name="new"),
    path("maps/copies/", editor.save_copy),
    path("maps/<str:key>/", editor.editor, name="editor"),
    path("maps/<str:key>/save/", editor.save),
    path("maps/<str:key>/history/", editor.history, name="history"),
]
