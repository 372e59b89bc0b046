"""The two pages that a link opens to someone who is not logged in."""

from collections.abc import Callable
from functools import wraps

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import BaseUserCreationForm, SetPasswordForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from club.selectors.links import get_password_link_account, get_sign_up_link
from club.services import links
from core.accounts.forms import DistinctName, TokenOffer
from core.http.lanes import hashes_passwords
from core.i18n import translate
from core.plain.errors import Conflict, NotFound
from core.plain.values import trim
from core.quotas.rates import SIGN_UPS


class SignUpForm(DistinctName, BaseUserCreationForm[User]):
    pass


class NewPasswordForm(TokenOffer, SetPasswordForm):  # type: ignore[type-arg]
    pass


def link_page(view: Callable[[HttpRequest, str], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Give the view its link's key, and explain a link that no longer works."""

    @wraps(view)
    def open_link(request: HttpRequest) -> HttpResponse:
        try:
            return view(request, trim(request.GET.get("key", "")))
        except NotFound:
            return render(request, "club/dead_link.html", status=404)

    limited = require_http_methods(["GET", "HEAD", "POST"])(open_link)
    return login_not_required(hashes_passwords(never_cache(limited)))


@link_page
def sign_up(request: HttpRequest, key: str) -> HttpResponse:
    link, form = get_sign_up_link(key), SignUpForm(request.POST or None)
    if form.is_valid():
        SIGN_UPS.spend_for_address(request)
        try:
            account = links.sign_up(
                key=key, name=form.cleaned_data["username"], password=form.cleaned_data["password1"]
            )
        except Conflict as refusal:
            form.add_error("username", translate(refusal.description))
        else:
            return _let_in(request, account, _("Welcome! Your account is ready."))
    return render(request, "club/sign_up.html", {"form": form, "team": link.team})


@link_page
def set_password(request: HttpRequest, key: str) -> HttpResponse:
    account = get_password_link_account(key)
    form = NewPasswordForm(account, request.POST or None)
    if form.is_valid():
        password, replace_token = form.cleaned_data["new_password1"], form.cleaned_data["replace_token"]
        account = links.set_password(key=key, password=password, replace_token=replace_token)
        return _let_in(request, account, _("Your password is changed."))
    return render(request, "club/set_password.html", {"form": form, "person": account})


def _let_in(request: HttpRequest, account: User, news: str) -> HttpResponse:
    auth.login(request, account, "django.contrib.auth.backends.ModelBackend")
    messages.success(request, news)
    return redirect("home")
