from django.contrib import admin
from django.urls import path

from core.admin.discovery import discover_admin_pages
from core.api.routes import include_app

discover_admin_pages()

urlpatterns = [
    include_app("jaipur.urls"),
    include_app("mastermind.urls"),
    include_app("rongeurs.urls"),
    include_app("mapeditor.urls"),
    include_app("skirmish.urls"),
    include_app("club.urls"),
    include_app("core.urls"),
    path("admin/", admin.site.urls),
]

handler400 = "core.http.errors.bad_request"
handler403 = "core.http.errors.forbidden"
handler404 = "core.http.errors.not_found"
handler500 = "core.http.errors.server_error"
