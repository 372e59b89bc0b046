"""Django's page for accounts, which here refuses a name that differs from another only by case."""

from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User

from core.accounts.forms import DistinctName, TokenOffer
from core.admin.lists import NaturalListAdmin


class _CreationForm(DistinctName, auth_forms.AdminUserCreationForm):
    pass


class _ChangeForm(DistinctName, auth_forms.UserChangeForm):  # type: ignore[type-arg]
    pass


class _PasswordForm(TokenOffer, auth_forms.AdminPasswordChangeForm):  # type: ignore[type-arg]
    pass


class UserAdmin(NaturalListAdmin[User], auth_admin.UserAdmin[User]):
    add_form = _CreationForm
    form = _ChangeForm
    change_password_form = _PasswordForm
    change_user_password_template = "core/admin/change_password.html"
