from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps

from core.db.text import register_lookups


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        register_lookups()


class AdminConfig(admin_apps.AdminConfig):
    default_site = "core.admin.site.AdminSite"

    def ready(self) -> None:
        from axes.models import AccessFailureLog, AccessLog
        from django.contrib import admin
        from django.contrib.auth.models import User

        from core.admin.users import UserAdmin

        super().ready()
        # The server keeps neither log, so their pages would always be empty.
        admin.site.unregister([AccessLog, AccessFailureLog])
        admin.site.unregister(User)
        admin.site.register(User, UserAdmin)
