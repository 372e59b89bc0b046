from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _

from core.accounts.logins import StaffLoginForm
from core.db.transactions import read_snapshot
from core.games import get_games
from core.http.lanes import hashes_passwords
from core.pages.accounts import AccountView, note_logout


class AdminSite(admin.AdminSite):
    site_header = site_title = _("Ludotheque administration")
    index_title = _("Games and accounts")
    login_form = StaffLoginForm
    enable_nav_sidebar = False  # The lists need the whole width.

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """List the games first, in the order of the home page."""
        places = {game.label: place for place, game in enumerate(get_games())}
        apps = super().get_app_list(request, app_label)
        return sorted(apps, key=lambda app: places.get(app["app_label"], len(places)))

    @method_decorator(login_not_required)
    @hashes_passwords
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().login(request, extra_context)

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        account_id = request.user.pk
        response = super().logout(request, extra_context)
        if not request.user.is_authenticated:
            note_logout(request, response, account_id)
        return response

    @hashes_passwords
    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """Show the account page, which also offers to replace the API token."""
        return AccountView.as_view()(request)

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
