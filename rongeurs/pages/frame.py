"""What every page of a world shares: the scoreboard, the desk and the queue, all read from one snapshot."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from core.accounts.access import get_caller
from core.db.transactions import read_snapshot
from core.pages.live import render_if_changed
from core.plain.versions import read_versions
from rongeurs.pages.wording import list_action_choices
from rongeurs.rules.characters import MAX_SALARY
from rongeurs.rules.newcomers import LARGEST_CAST
from rongeurs.selectors import chronicle, worlds
from rongeurs.services import timers

NEXT_IN_QUEUE = 5
PACES = (1, 3, 10, 30)
DEFAULT_PACE = 3


def world_page(view: Callable[..., TemplateResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view that takes the world in place of its slug, and add the frame to its context.

    An open page follows the world's tag, whatever it shows of the world.
    """

    @require_safe
    @never_cache
    @wraps(view)
    def page(request: HttpRequest, slug: str, **arguments: str) -> HttpResponse:
        render = partial(_render_page, view, request, slug, arguments)
        if "If-None-Match" not in request.headers:
            return render()
        # This read needs no snapshot, so a page that is up to date costs one query.
        status = chronicle.get_world_status(slug)
        timers.resume_timers(status.world)
        return render_if_changed(request, status.etag, render)

    return page


@read_snapshot()
def _render_page(
    view: Callable[..., TemplateResponse], request: HttpRequest, slug: str, arguments: dict[str, str]
) -> HttpResponse:
    status = chronicle.get_world_status(slug)
    if _shows_another_world(request, status):
        return HttpResponseClientRefresh()
    timers.resume_timers(status.world)
    response = view(request, status.world, **arguments)
    response.context_data = _build_frame_context(request, status) | (response.context_data or {})
    response["ETag"] = status.etag
    return response.render()


def _shows_another_world(request: HttpRequest, status: chronicle.WorldStatus) -> bool:
    """Tell whether an open page was drawn for an earlier world of that slug, whose tabs and desk may differ."""
    seen = request.headers.get("If-None-Match") if "HX-Request" in request.headers else None
    return bool(seen and not any(tag.startswith(f'"{status.world.pk}-') for tag in read_versions(seen)))


def _build_frame_context(request: HttpRequest, status: chronicle.WorldStatus) -> dict[str, Any]:
    world = status.world
    may_manage = world.may_be_managed_by(get_caller(request))
    pace = world.every_seconds or DEFAULT_PACE
    return status._asdict() | {
        "etag": status.etag,
        "pace": pace,
        "paces": sorted({*PACES, pace}),
        "next_in_queue": worlds.list_queue(world)[:NEXT_IN_QUEUE],
        "resettable": may_manage,
        "deletable": may_manage and not worlds.is_permanent(world.slug),
        "actions": list_action_choices() if world.has_careers else (),
        "max_salary": MAX_SALARY,
        "largest_cast": LARGEST_CAST,
    }
