"""The login forms, which take a name in any letter case, as a phone's keyboard may give it."""

from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AuthenticationForm

from core.accounts.users import find_namesakes


class LoginForm(AuthenticationForm):
    def clean_username(self) -> str:
        """Return the stored spelling, which the lockout counts too. Of stored twins, each must be spelt exactly."""
        name: str = self.cleaned_data["username"]
        stored = find_namesakes([name]) or [name.lower()]
        return stored[0] if len(stored) == 1 else name


class StaffLoginForm(LoginForm, AdminAuthenticationForm):
    pass
