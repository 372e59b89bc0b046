"""One effect for one action on a page. The shell sends an `Idempotency-Key` with every write."""

import json
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar, cast
from urllib.parse import quote

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from core.http.stored_answers import act_or_replay, read_key
from core.models import StoredAnswer
from core.plain.digests import digest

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
    fingerprint = digest(request.get_full_path(), body)
    return act_or_replay(key, fingerprint, act=act, dump=_dump, replay=partial(_replay, request))


def _dump(response: HttpResponse) -> object:
    return {"content": response.content.decode(), "headers": dict(response.headers)}


def _replay(request: HttpRequest, stored: StoredAnswer) -> HttpResponse:
    """Say that nothing new was done, since the player may have meant to do the same thing a second time."""
    response = HttpResponse(status=stored.status, **json.loads(stored.body))
    notice = _("Your earlier try had worked, so this was not done a second time.")
    if "HX-Redirect" in response:
        messages.info(request, notice)
    else:
        response["X-Notice"] = quote(notice)
    return response
