"""Django's page for accounts, which here refuses a name that differs from another only by case."""

from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest

from core.accounts.forms import DistinctName, TokenOffer
from core.accounts.users import delete_accounts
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

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_accounts([obj.pk])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        delete_accounts([account.pk for account in queryset])
