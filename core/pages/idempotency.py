"""One effect for one action on a page. The shell sends an `Idempotency-Key` with every write."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpRequest, HttpResponse

from core.http.stored_answers import act_or_replay, digest, read_key
from core.models import StoredAnswer

_View = TypeVar("_View", bound=Callable[..., HttpResponse])


def idempotent_page(view: _View) -> _View:
    """Run a whole page view through `run_page_idempotently`. With a key, all of it then runs in one transaction."""

    @wraps(view)
    def wrapped(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return run_page_idempotently(request, lambda: view(request, *args, **kwargs))

    return cast(_View, wrapped)


def run_page_idempotently(request: HttpRequest, act: Callable[[], HttpResponse]) -> HttpResponse:
    """Call `act`, unless an answer is stored for this POST's key.

    The answer's text and headers are stored for a day, so they must hold no secret. Its cookies are not stored.
    """
    key = read_key(request, "page") if request.method == "POST" else None
    if not key:
        return act()
    body = sorted(request.POST.lists()) if request.content_type == "multipart/form-data" else request.body.hex()
    return act_or_replay(key, digest(request.get_full_path(), body), act=act, dump=_dump, replay=_replay)


def _dump(response: HttpResponse) -> object:
    return {"content": response.content.decode(), "headers": dict(response.headers)}


def _replay(stored: StoredAnswer) -> HttpResponse:
    return HttpResponse(status=stored.status, **json.loads(stored.body))
