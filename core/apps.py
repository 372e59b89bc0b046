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


class AdminConfig(admin_apps.SimpleAdminConfig):
    """The URL table finds the admin's pages, so a process that serves none starts sooner and in less memory."""

    default_site = "core.admin.site.AdminSite"
