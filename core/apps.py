from django.apps import AppConfig, apps
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_delete, post_save

from core.db.text import register_lookups


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        from core.models import Versioned, announce_row

        register_lookups()
        for model in apps.get_models():
            if issubclass(model, Versioned):
                post_save.connect(announce_row, model)
                post_delete.connect(announce_row, model)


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
