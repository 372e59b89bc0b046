"""The answers that are stored for idempotency keys, which the API, the pages and the admin share."""

import json
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from core.accounts.access import get_caller
from core.db.stored_texts import delete_unused_texts
from core.db.transactions import write_transaction
from core.models import StoredAnswer
from core.plain import limits
from core.plain.digests import digest
from core.plain.errors import Unprocessable
from core.plain.phrases import Phrase

_Response = TypeVar("_Response", bound=HttpResponseBase)
_DELETED_AT_ONCE = 20
_QUOTED = re.compile(r'"(.+)"')
_PICTURE = re.compile(r"(?i:data:image/)[ -~\r\n]+", re.ASCII)


def read_key(request: HttpRequest | Request, scope: str = "") -> str | None:
    """Return the key under which this request's answer is stored, if it has an Idempotency-Key."""
    sent = request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
    if not sent:
        return None
    caller = get_caller(request)
    holder = f"team {caller.team_id}" if caller.team_id else caller.account_id
    key = digest(holder, scope, sent)
    # The header's standard puts a key in quotes. Release 0.1.0 kept them, and its answers outlive an upgrade.
    if (quoted := _QUOTED.fullmatch(sent)) and not find_answer(key):
        return digest(holder, scope, re.sub(r'\\(["\\])', r"\1", quoted[1]))
    return key


def find_answer(key: str) -> StoredAnswer | None:
    return StoredAnswer.objects.filter(key=key, created__gte=_get_expiry()).first()


def require_same_request(stored: StoredAnswer, fingerprint: str) -> None:
    if stored.request != fingerprint:
        phrase = Phrase("This Idempotency-Key was already used with another method, path or body.")
        raise Unprocessable("IDEMPOTENCY_KEY_REUSED", phrase)


def act_or_replay(
    key: str,
    fingerprint: str,
    *,
    act: Callable[[], _Response],
    dump: Callable[[_Response], object],
    replay: Callable[[StoredAnswer], _Response],
) -> _Response:
    """Call `act` and store a success in the same transaction, or else `replay` what is stored for this key."""
    with write_transaction():
        StoredAnswer.objects.filter(key=key, created__lt=_get_expiry()).delete()
        # On PostgreSQL, a twin request waits here until this transaction has ended.
        stored, is_new = StoredAnswer.objects.get_or_create(key=key, defaults={"request": fingerprint})
        if not is_new:
            require_same_request(stored, fingerprint)
            return replay(stored)
        response = act()
        # A page ends a success with a redirect. The API never does, and could not replay its `Location`.
        if response.status_code >= (300 if isinstance(response, Response) else 400):
            transaction.set_rollback(True)
            return response
        stored.status = response.status_code
        _set_body(stored, dump(response))
        stored.etag = response.get("ETag", "")
        stored.save(force_update=True)
        transaction.on_commit(_delete_some_expired_answers, robust=True)
    return response


def delete_expired_answers() -> None:
    while _delete_some_expired_answers():
        pass
    delete_unused_texts()


def _delete_some_expired_answers() -> bool:
    """Delete more answers than a request stores, but never so many that others wait. Return whether there were any."""
    expired = StoredAnswer.objects.filter(created__lt=_get_expiry())
    oldest = expired.order_by("created").annotate(has_picture=Q(picture__isnull=False))[:_DELETED_AT_ONCE]
    has_picture = dict(oldest.values_list("key", "has_picture"))
    if has_picture:
        with write_transaction():
            expired.filter(key__in=list(has_picture)).delete()
        delete_unused_texts(most=sum(has_picture.values()))
    return bool(has_picture)


def _set_body(stored: StoredAnswer, data: object) -> None:
    """Keep a picture out of the body, since each save of a map answers with the same megabytes."""
    stored.body = json.dumps(data)
    values = data.values() if isinstance(data, dict) else ()
    if pictures := [value for value in values if isinstance(value, str) and _PICTURE.fullmatch(value)]:
        stored.picture = max(pictures, key=len)
        stored.body = stored.body.replace(json.dumps(stored.picture), StoredAnswer.PICTURE_MARK)


def _get_expiry() -> datetime:
    return timezone.now() - timedelta(hours=limits.IDEMPOTENCY_HOURS)
