"""Django's page for accounts, which here refuses a name that differs from another only by case."""

from typing import Any

from django import forms
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from core.accounts.users import find_namesakes
from core.admin.lists import NaturalListAdmin


class _DistinctName(forms.ModelForm[User]):
    def clean_username(self) -> Any:
        name = self.cleaned_data["username"]
        # Twins that are already stored may still be edited, as long as they keep their names.
        if "username" in self.changed_data and set(find_namesakes([name])) - {self.instance.username}:
            raise forms.ValidationError(_("A user with that username already exists."), "unique")
        return name


class _CreationForm(_DistinctName, auth_forms.AdminUserCreationForm):
    pass


class _ChangeForm(_DistinctName, auth_forms.UserChangeForm):  # type: ignore[type-arg]
    pass


class UserAdmin(NaturalListAdmin[User], auth_admin.UserAdmin[User]):
    add_form = _CreationForm
    form = _ChangeForm
