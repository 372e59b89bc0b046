"""Which sign-up links and password links work."""

from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils import timezone

from club.models import SignUpLink
from club.models.keys import hash_key
from core.db import rows
from core.plain.errors import Forbidden, NotFound
from core.plain.phrases import Phrase
from core.plain.values import read_whole


class _PasswordTokens(PasswordResetTokenGenerator):
    """Django's token ends when the password is set. This one also ends when the account's rank changes."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)} {user.is_staff} {user.is_superuser}"


_tokens = _PasswordTokens()


def list_sign_up_links() -> list[SignUpLink]:
    return list(SignUpLink.objects.filter(expires__gt=timezone.now()).select_related("team").order_by("-pk"))


def get_sign_up_link(key: str, *, lock: bool = False) -> SignUpLink:
    link = rows.find(SignUpLink, "key_hash", hash_key(key), lock=lock)
    if link is None or link.expires <= timezone.now():
        raise _build_dead_link()
    return link


def may_set_password(staff: User, account: User) -> bool:
    """A link opens the account, so only a superuser makes one for someone who has powers."""
    return account.is_active and (staff.is_superuser or not (account.is_staff or account.is_superuser))


def build_password_link(*, staff: User, account: User) -> str:
    if not may_set_password(staff, account):
        why = Phrase("A password link is for an active account, and only a superuser makes one for staff.")
        raise Forbidden("FORBIDDEN", why)
    # The key is in the query, which the request log leaves out.
    return f"{reverse('club:set-password')}?key={account.pk}-{_tokens.make_token(account)}"


def get_password_link_account(key: str, *, lock: bool = False) -> User:
    account_id, _, token = key.partition("-")
    account = rows.find(User, "id", read_whole(account_id), lock=lock)
    if account is None or not account.is_active or not _tokens.check_token(account, token):
        raise _build_dead_link()
    return account


def _build_dead_link() -> NotFound:
    return NotFound("LINK_NOT_FOUND", Phrase("This link no longer works"))
