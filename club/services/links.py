"""Getting in without a mail server: links to sign up, and links to set a password."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.utils import timezone

from club.models import Membership, SignUpLink
from club.selectors.links import get_password_link_account, get_sign_up_link
from club.selectors.teams import get_team
from core.accounts import users
from core.accounts.callers import Caller
from core.db.transactions import write_transaction
from core.plain.errors import Conflict
from core.plain.phrases import Phrase

USUAL_DAYS, MOST_DAYS = 7, 365


def create_sign_up_link(*, caller: Caller, days: int = USUAL_DAYS, team: str | None = None) -> SignUpLink:
    link = SignUpLink(owner_id=caller.account_id, expires=timezone.now() + timedelta(days=days))
    link.set_new_key()
    with write_transaction():
        link.team = None if team is None else get_team(team)
        link.save()
    return link


def revoke_sign_up_link(*, link_id: int) -> None:
    with write_transaction():
        SignUpLink.objects.filter(pk=link_id).delete()


def delete_expired_links() -> None:
    with write_transaction():
        SignUpLink.objects.filter(expires__lte=timezone.now()).delete()


def sign_up(*, key: str, name: str, password: str) -> User:
    password_hash = make_password(password)
    with write_transaction():
        users.lock_names()
        link = get_sign_up_link(key, lock=True)
        if users.find_namesakes([name]):
            raise Conflict("ACCOUNT_EXISTS", Phrase("A user with that username already exists."))
        account = User.objects.create(username=name, password=password_hash)
        users.replace_token(account_id=account.pk)
        if link.team_id:
            Membership.objects.create(team_id=link.team_id, account=account)
        link.uses += 1
        link.save(update_fields=["uses"])
    return account


def set_password(*, key: str, password: str, replace_token: bool) -> User:
    password_hash = make_password(password)
    with write_transaction():
        account = get_password_link_account(key, lock=True)
        account.password = password_hash
        account.save(update_fields=["password"])
        if replace_token:
            users.replace_token(account_id=account.pk)
    return account
