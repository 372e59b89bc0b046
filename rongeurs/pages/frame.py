"""What every page of a world shares: the scoreboard, the desk and the queue, all read from one snapshot."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from core.accounts.access import get_caller
from core.db.transactions import read_snapshot
from rongeurs.pages.wording import list_action_choices
from rongeurs.rules.characters import MAX_SALARY
from rongeurs.rules.newcomers import LARGEST_CAST
from rongeurs.selectors import chronicle, worlds

NEXT_IN_QUEUE = 5


def world_page(view: Callable[..., TemplateResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view that takes the world in place of its slug, and add the frame to its context.

    An open page sends its stamp in `X-Seen`, and gets 204 if nothing has changed.
    """

    @require_safe
    @never_cache
    @wraps(view)
    def page(request: HttpRequest, slug: str, **arguments: str) -> HttpResponse:
        if seen := request.headers.get("X-Seen"):
            status = chronicle.get_world_status(slug)
            if seen == status.stamp:
                return HttpResponse(status=204)
            # Another world has taken the slug, so the tabs and the desk are out of date too.
            if not seen.startswith(f"{status.world.pk}-"):
                return HttpResponseClientRefresh()
        with read_snapshot():
            status = chronicle.get_world_status(slug)
            response = view(request, status.world, **arguments)
            response.context_data = _build_frame_context(request, status) | (response.context_data or {})
            return response.render()

    return page


def _build_frame_context(request: HttpRequest, status: chronicle.WorldStatus) -> dict[str, Any]:
    world = status.world
    may_manage = get_caller(request).may_manage(world.owner_id)
    return status._asdict() | {
        "next_in_queue": worlds.list_queue(world)[:NEXT_IN_QUEUE],
        "resettable": may_manage,
        "deletable": may_manage and not worlds.is_permanent(world.slug),
        "actions": list_action_choices() if world.has_careers else (),
        "max_salary": MAX_SALARY,
        "largest_cast": LARGEST_CAST,
    }
