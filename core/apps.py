from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class CoreConfig(AppConfig):
    name = "core"


class AdminConfig(admin_apps.AdminConfig):
    default_site = "core.admin.site.AdminSite"

    def ready(self) -> None:
        from axes.models import AccessFailureLog, AccessLog
        from django.contrib import admin

        super().ready()
        # The server keeps neither log, so their pages would always be empty.
        admin.site.unregister([AccessLog, AccessFailureLog])
