from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import SimpleTemplateResponse
from django.utils.translation import gettext_lazy as _

from core.db.transactions import read_snapshot


class AdminSite(admin.AdminSite):
    site_header = site_title = _("Ludotheque administration")
    index_title = _("Games and accounts")

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        """Draw each page from one state of the database, without waiting for a long turn."""

        @wraps(view)
        def in_snapshot(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.method != "GET":
                return view(request, *args, **kwargs)
            with read_snapshot():
                response = view(request, *args, **kwargs)
                return response.render() if isinstance(response, SimpleTemplateResponse) else response

        return super().admin_view(in_snapshot, cacheable)
