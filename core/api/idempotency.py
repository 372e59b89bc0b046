"""`Idempotency-Key`: the first success is stored with its effect, and a repeat gets that answer and has no effect."""

import hashlib
import json
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps
from typing import Any, TypeVar, cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from core.accounts.access import get_caller
from core.api.parsers import read_json_body
from core.api.views import respond_with_etag
from core.db.transactions import write_transaction
from core.deprecation import keep_old_names
from core.models import StoredAnswer
from core.plain import limits
from core.plain.errors import Refusal, Unprocessable
from core.plain.phrases import Phrase

_Method = TypeVar("_Method", bound=Callable[..., Response])


def idempotent(method: _Method) -> _Method:
    """Run a viewset's whole method through `run_idempotently`. With a key, all of it then runs in one transaction."""

    @wraps(method)
    def wrapped(view: Any, request: Request, *args: Any, **kwargs: Any) -> Response:
        return run_idempotently(request, lambda: method(view, request, *args, **kwargs))

    return cast(_Method, wrapped)


def replay_stored_answer(request: Request, *, seat: str = "") -> Response | None:
    """Return the answer that is stored for this Idempotency-Key, if there is one, without taking any lock.

    A view with slow work to do calls this first, then does that work, and gives only its write to `run_idempotently`.
    """
    key = _read_key(request, seat)
    stored = StoredAnswer.objects.filter(key=key, created__gte=_get_expiry()).first() if key else None
    return _replay(stored, _make_fingerprint(request)) if stored else None


def run_idempotently(request: Request, act: Callable[[], Response], *, seat: str = "") -> Response:
    """Call `act`, unless an answer is stored for this Idempotency-Key.

    A repeat never reaches `act`, so the view must check the caller's right to a `seat` before it calls this.
    """
    key = _read_key(request, seat)
    if not key:
        return act()
    fingerprint = _make_fingerprint(request)
    with write_transaction():
        _select_expired().filter(key=key).delete()
        # On PostgreSQL, a twin request waits here until this transaction has ended.
        stored, new = StoredAnswer.objects.get_or_create(key=key, defaults={"request": fingerprint})
        if not new:
            return _replay(stored, fingerprint)
        response = act()
        if response.status_code >= 300:
            transaction.set_rollback(True)
            return response
        stored.status, stored.body, stored.etag = (
            response.status_code,
            json.dumps(response.data),
            response.get("ETag", ""),
        )
        stored.save(force_update=True)
        transaction.on_commit(delete_expired_answers, robust=True)
    return response


def delete_expired_answers() -> None:
    if _select_expired().exists():
        with write_transaction():
            _select_expired().delete()


def _select_expired() -> QuerySet[StoredAnswer]:
    return StoredAnswer.objects.filter(created__lt=_get_expiry())


def _get_expiry() -> datetime:
    return timezone.now() - timedelta(hours=limits.IDEMPOTENCY_HOURS)


def _read_key(request: Request, seat: str) -> str | None:
    sent = request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
    return _digest(get_caller(request).account_id, seat, sent) if sent else None


def _replay(stored: StoredAnswer, fingerprint: str) -> Response:
    if stored.request != fingerprint:
        phrase = Phrase("This Idempotency-Key was already used with another method, path or body.")
        raise Unprocessable("IDEMPOTENCY_KEY_REUSED", phrase)
    data = json.loads(stored.body)
    return respond_with_etag(data, stored.etag, stored.status) if stored.etag else Response(data, stored.status)


def _make_fingerprint(request: Request) -> str:
    try:
        body = read_json_body(request)
    except Refusal:
        body = request.body.decode("latin-1")  # A route that takes no body ignores whatever came.
    return _digest(request.method, request.path.removesuffix("/"), body)


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


keep_old_names(__name__, once="run_idempotently", forget_expired="delete_expired_answers")
