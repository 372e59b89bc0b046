from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class CoreConfig(AppConfig):
    name = "core"


class AdminConfig(admin_apps.AdminConfig):
    default_site = "core.admin_site.AdminSite"
