from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("jaipur.urls")),
    path("", include("mastermind.urls")),
    path("", include("rongeurs.urls")),
    path("", include("mapeditor.urls")),
    path("", include("club.urls")),
    path("", include("core.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "core.http.errors.bad_request"
handler403 = "core.http.errors.forbidden"
handler404 = "core.http.errors.not_found"
handler500 = "core.http.errors.server_error"
