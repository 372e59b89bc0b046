"""Logging in and out, and the account page: a password and an API token."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from core.accounts import users
from core.accounts.forms import TokenOffer
from core.accounts.logins import LoginForm, StaffLoginForm
from core.games import get_games
from core.http.errors import build_no_session_refusal, wants_json
from core.http.lanes import hashes_passwords
from core.pages.idempotency import idempotent_page
from core.plain.errors import Refusal


@method_decorator(hashes_passwords, name="post")
class LoginView(auth.LoginView):
    """The shell's login dialog posts here too, and asks for JSON. In the admin, it adds `?staff`."""

    template_name = "core/login.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # `redirect_authenticated_user` would also ignore a form that names another account.
        if request.user.is_authenticated:
            return HttpResponseRedirect(self.get_success_url())
        return super().get(request, *args, **kwargs)

    def get_form_class(self) -> type[AuthenticationForm]:
        return StaffLoginForm if "staff" in self.request.GET else LoginForm

    def get_redirect_url(self) -> str:
        # Django takes a return to this page for an endless loop, and fails.
        url = super().get_redirect_url()
        return "" if url == reverse("login") else url

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        return HttpResponse(status=204) if wants_json(self.request) else response

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        if wants_json(self.request):
            raise Refusal("LOGIN_FAILED", str(next(iter(form.errors.values()))[0]))
        return super().form_invalid(form)


class LogoutView(auth.LogoutView):
    """Only a POST logs out. A visit, which comes from the address bar or from a login's `next`, leads home."""

    http_method_names = ["get", "head", "post", "options"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("home")

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        account_id = request.user.pk
        response = super().post(request, *args, **kwargs)
        note_logout(request, response, account_id)
        return response


def note_logout(request: HttpRequest, response: HttpResponse, account_id: int | None) -> None:
    if account_id is not None:
        for game in get_games():
            game.note_logout(request, response, account_id)


class PasswordForm(TokenOffer, PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The form comes last on its page, so it takes the focus only to show its errors.
        self.fields["old_password"].widget.attrs["autofocus"] = self.is_bound


@method_decorator(never_cache, name="dispatch")
@method_decorator(hashes_passwords, name="post")
class AccountView(SuccessMessageMixin[Any], auth.PasswordChangeView):
    template_name = "core/account.html"
    form_class = PasswordForm
    success_url = reverse_lazy("account")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"token": users.find_token(get_account_id(self.request))}

    def get_success_message(self, cleaned_data: dict[str, Any]) -> str:
        if cleaned_data["replace_token"]:
            return _("Your password is changed, and you have a new API token.")
        return _("Your password is changed.")


@require_POST
@idempotent_page
def replace_token(request: HttpRequest) -> HttpResponse:
    users.replace_token(account_id=get_account_id(request))
    messages.success(request, _("You have a new API token."))
    return HttpResponseClientRedirect(reverse("account"))


def get_account_id(request: HttpRequest) -> int:
    """Return who is logged in. An API token does not count, so a stolen one cannot replace itself."""
    if not request.user.is_authenticated:
        raise build_no_session_refusal()
    return request.user.pk


@require_safe
@never_cache
def check_session(request: HttpRequest) -> HttpResponse:
    """Tell the shell whether this browser is logged in, under open access too. `?staff` asks for a staff account."""
    if not request.user.is_authenticated or ("staff" in request.GET and not request.user.is_staff):
        raise build_no_session_refusal()
    return HttpResponse(status=204)
