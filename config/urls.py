from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("jaipur.urls")),
    path("", include("mastermind.urls")),
    path("", include("rongeurs.urls")),
    path("", include("mapeditor.urls")),
    path("", include("core.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "core.error_answers.bad_request"
handler403 = "core.error_answers.forbidden"
handler404 = "core.error_answers.not_found"
handler500 = "core.error_answers.server_error"
