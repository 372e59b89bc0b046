"""`Idempotency-Key`: the first success is stored with its effect, and a repeat gets that answer and has no effect."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from rest_framework.request import Request
from rest_framework.response import Response

from core.api.parsers import read_json_body
from core.api.views import respond_with_etag
from core.deprecation import keep_old_names
from core.http.stored_answers import act_or_replay, find_answer, read_key, require_same_request
from core.models import StoredAnswer
from core.plain.digests import digest
from core.plain.errors import Refusal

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
    key = read_key(request, seat)
    stored = find_answer(key) if key else None
    if stored is None:
        return None
    require_same_request(stored, _make_fingerprint(request))
    return _replay(stored)


def run_idempotently(request: Request, act: Callable[[], Response], *, seat: str = "") -> Response:
    """Call `act`, unless an answer is stored for this Idempotency-Key.

    A repeat never reaches `act`, so the view must check the caller's right to a `seat` before it calls this.
    """
    key = read_key(request, seat)
    if not key:
        return act()
    return act_or_replay(key, _make_fingerprint(request), act=act, dump=lambda response: response.data, replay=_replay)


def _replay(stored: StoredAnswer) -> Response:
    data = json.loads(stored.body)
    return respond_with_etag(data, stored.etag, stored.status) if stored.etag else Response(data, stored.status)


def _make_fingerprint(request: Request) -> str:
    try:
        body = read_json_body(request)
    except Refusal:
        body = request.body.decode("latin-1")  # A route that takes no body ignores whatever came.
    return digest(request.method, request.path.removesuffix("/"), body)


keep_old_names(__name__, once="run_idempotently", forget_expired="core.http.stored_answers:delete_expired_answers")
