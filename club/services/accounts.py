"""Keeping accounts from being deleted while a transaction seats them."""

from collections.abc import Iterable

from django.db import connection

from core.accounts.callers import Caller


def hold_accounts(account_ids: Iterable[int]) -> set[int]:
    """Return those that still exist. Their deletion waits for this transaction, and nothing else does."""
    if not (ids := list(account_ids)):
        return set()
    lock = " FOR KEY SHARE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id FROM auth_user WHERE id IN ({', '.join(['%s'] * len(ids))}){lock}", ids)
        return {key for (key,) in cursor.fetchall()}


def hold_own_account(account_id: int) -> None:
    """Refuse a caller whose account has been deleted since the request began, as its next request would be."""
    if not hold_accounts([account_id]):
        Caller().require_account()
