"""What the forms about an account share, on the pages and in the admin."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db import connection
from django.utils.translation import gettext_lazy as _

from core.accounts import users
from core.db.transactions import write_transaction


class DistinctName(forms.ModelForm[User]):
    """A form that refuses a name that differs from another only by case."""

    def clean_username(self) -> Any:
        name = self.cleaned_data["username"]
        # Twins that are already stored may still be edited, as long as they keep their names.
        if "username" in self.changed_data:
            if connection.in_atomic_block:
                users.lock_names()
            if set(users.find_namesakes([name])) - {self.instance.username}:
                raise forms.ValidationError(_("A user with that username already exists."), "unique")
        return name


class TokenOffer(forms.Form):
    """List this before one of Django's password forms, which then offers to replace the API token too."""

    replace_token = forms.BooleanField(
        required=False,
        label=_("Replace the API token too"),
        help_text=_("Do this if someone else may have used the account. Programs with the old token will be refused."),
    )

    def save(self, commit: bool = True) -> Any:
        account: User = super().save(commit=False)  # type: ignore[misc]
        if not commit:
            return account
        with write_transaction():
            account.save(update_fields=["password"])
            if self.cleaned_data["replace_token"]:
                users.replace_token(account_id=account.pk)
        return account
