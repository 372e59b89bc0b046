from functools import cache

from axes.models import AccessFailureLog, AccessLog
from django.contrib import admin
from django.contrib.auth.models import User

from core.admin.users import UserAdmin


@cache
def discover_admin_pages() -> None:
    admin.autodiscover()
    # The server keeps neither log, so their pages would always be empty.
    admin.site.unregister([AccessLog, AccessFailureLog, User])
    admin.site.register(User, UserAdmin)
