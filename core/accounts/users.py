"""Making accounts, deleting them, and replacing their tokens."""

import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import OperationalError, connection
from django.utils.crypto import get_random_string, salted_hmac
from rest_framework.authtoken.models import Token

from core.db.migrating import startup_lock
from core.db.transactions import write_transaction
from core.plain.errors import Conflict, Refusal
from core.plain.values import quote_value, trim

# No letters that look alike: these passwords are read off a screen or a slip of paper.
_LETTERS = "abcdefghjkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"
_PASSWORD_LENGTH = 16
_NAMES_LOCK = int.from_bytes(b"name")
# PostgreSQL ends a deadlock after a second, by failing either side. A deletion gives way well before that.
_PATIENCE_SECONDS, _DELETION_TRIES = 0.1, 150
_LOCK_NOT_AVAILABLE = "55P03"


class Credentials(NamedTuple):
    name: str
    password: str
    token: str


def make_random_password() -> str:
    return get_random_string(_PASSWORD_LENGTH, _LETTERS)


def derive_credentials(name: str, *, seed: str) -> Credentials:
    """Return a password and a token that only this server can work out again, and only from the same secret seed."""
    digest = salted_hmac("core.credentials", seed, algorithm="sha512").digest()
    number, base = int.from_bytes(digest[20:]), len(_LETTERS)
    password = "".join(_LETTERS[number // base**place % base] for place in range(_PASSWORD_LENGTH))
    return Credentials(name, password, digest[:20].hex())


def replace_token(*, account_id: int) -> str:
    with write_transaction():
        account = User.objects.select_for_update(no_key=True).get(pk=account_id)
        Token.objects.filter(user=account).delete()
        return str(Token.objects.create(user=account).key)


def delete_accounts(account_ids: Collection[int]) -> None:
    """Delete accounts. That changes rows of every game, in no game's order of locks, so it lets go and tries again."""
    for tries_left in reversed(range(_DELETION_TRIES)):
        try:
            with write_transaction(), _give_way():
                # Nothing new can refer to an account that is locked.
                locked = list(User.objects.filter(pk__in=account_ids).select_for_update().values_list("pk", flat=True))
                User.objects.filter(pk__in=locked).delete()
            return
        except OperationalError as error:
            if not tries_left or getattr(error.__cause__, "sqlstate", None) != _LOCK_NOT_AVAILABLE:
                raise
        time.sleep(_PATIENCE_SECONDS)


@contextmanager
def _give_way() -> Iterator[None]:
    """Shorten the wait for locks. The admin's transaction goes on afterwards, and `DEFAULT` would leave it no limit."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        usual = cursor.execute("SHOW lock_timeout").fetchone()[0]
        cursor.execute(f"SET LOCAL lock_timeout = '{_PATIENCE_SECONDS}s'")
        yield  # After a failure, the rollback restores it.
        cursor.execute("SELECT set_config('lock_timeout', %s, true)", [usual])


def find_token(account_id: int) -> str | None:
    return Token.objects.filter(user_id=account_id).values_list("key", flat=True).first()


def lock_names() -> None:
    """Keep others from choosing a name until this transaction ends. No constraint does, as old twins are stored."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_NAMES_LOCK])


def create_first_superuser() -> tuple[str, str] | None:
    """While no superuser exists, make one and return its name and password."""
    with startup_lock():
        if User.objects.filter(is_superuser=True).exists():
            return None
        # Someone else's account named admin is neither promoted nor taken from them.
        taken = {name.casefold() for name in User.objects.values_list("username", flat=True)}
        names = ["admin", *(f"admin{number}" for number in range(2, len(taken) + 2))]
        name = next(name for name in names if name not in taken)
        password = make_random_password()
        User.objects.create_superuser(name, password=password)
        return name, password


def add_users(names: Iterable[str]) -> list[Credentials]:
    """Create all the accounts or none. Blank entries and repeats, which a pasted class list has, are passed over."""
    passwords = {name: make_random_password() for name in map(_clean_username, filter(None, map(trim, names)))}
    first_spellings: dict[str, str] = {}
    for name in passwords:
        if (twin := first_spellings.setdefault(name.casefold(), name)) != name:
            raise Refusal("INVALID_NAME", f"No account was created, because “{twin}” and “{name}” differ only by case.")
    # Hashing is slow by design, so it happens before the transaction.
    users = [User(username=name, password=make_password(password)) for name, password in passwords.items()]
    with write_transaction():
        lock_names()
        if taken := find_namesakes(passwords):
            raise Conflict("ACCOUNT_EXISTS", f"No account was created, because these exist: {', '.join(taken)}.")
        for user in users:
            user.save()
        return [
            Credentials(user.username, passwords[user.username], Token.objects.create(user=user).key) for user in users
        ]


def find_namesakes(names: Iterable[str]) -> list[str]:
    """Return the stored names that equal one of these but for their case, which SQLite ignores only in ASCII."""
    wanted = {name.casefold() for name in names}
    return [name for name in User.objects.values_list("username", flat=True) if name.casefold() in wanted]


def _clean_username(name: str) -> str:
    try:
        return str(User._meta.get_field("username").clean(User.normalize_username(name), None))
    except ValidationError:
        rule = "a name is up to 150 letters, digits and @ . + - _, without spaces"
        raise Refusal("INVALID_NAME", f"No account was created, because of “{quote_value(name)}”: {rule}.") from None
