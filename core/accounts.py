"""Making accounts from the command line."""

from django.contrib.auth.models import User
from django.utils.crypto import get_random_string

from core.db.migrating import alone

# No letters that look alike: these passwords are read off a screen or a slip of paper.
_LETTERS = "abcdefghjkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"


def new_password() -> str:
    return get_random_string(16, _LETTERS)


def create_first_superuser() -> tuple[str, str] | None:
    """While no superuser exists, make one and return its name and password."""
    with alone():
        if User.objects.filter(is_superuser=True).exists():
            return None
        # Someone else's account named admin is neither promoted nor taken from them.
        taken = set(User.objects.filter(username__startswith="admin").values_list("username", flat=True))
        names = ["admin", *(f"admin{number}" for number in range(2, len(taken) + 2))]
        name = next(name for name in names if name not in taken)
        password = new_password()
        User.objects.create_superuser(name, password=password)
        return name, password
