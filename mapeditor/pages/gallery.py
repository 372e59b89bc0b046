"""The gallery. Its buttons post to its own address, so that the answer keeps the search and the page."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods

from core.accounts.access import get_caller
from core.api.serializers import ChoiceField, InputSerializer
from core.plain.values import read_choice, read_flag, read_whole
from mapeditor import rules, selectors, services
from mapeditor.models import MODE_LABELS
from mapeditor.samples import SAMPLES

PAGE_SIZE = 24


class ActionSerializer(InputSerializer):
    action = ChoiceField(["show", "hide", "duplicate", "delete", "samples"])


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)
def gallery(request: HttpRequest) -> HttpResponse:
    outcome = _run_action(request) if request.method == "POST" else {}
    search, caller = _read_search(request), get_caller(request)
    page = Paginator(selectors.search_maps(**search), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "cards": [
            (stored, selectors.build_preview_path(stored), caller.may_manage(stored.owner_id)) for stored in page
        ],
        "is_empty": not page.paginator.count and not selectors.list_maps().exists(),
        "search": search,
        "players": rules.PLAYERS,
        "modes": MODE_LABELS,
        "samples": SAMPLES,
    }
    return render(request, "mapeditor/gallery.html", context | outcome)


def _read_search(request: HttpRequest) -> dict[str, Any]:
    """Read the search form. A filter that cannot be read is ignored, and the form shows those that apply."""
    query, size = request.GET, read_whole(request.GET.get("size"))
    return {
        "words": query.get("q", ""),
        "size": size if size in rules.SIZES else None,
        "mode": read_choice(query.get("mode"), rules.Mode) or "",
        "visible": read_flag(query.get("visible")),
        "order": read_choice(query.get("order"), selectors.ORDERS) or "recent",
    }


def _run_action(request: HttpRequest) -> dict[str, Any]:
    action, key, caller = (
        ActionSerializer.read(request.POST)["action"],
        request.POST.get("key", ""),
        get_caller(request),
    )
    if action == "samples":
        services.add_samples(caller=caller)
        return {"announcement": _("The sample maps are in the gallery.")}
    if action == "duplicate":
        copy = services.duplicate(caller=caller, key=key)
        return {"announcement": _("The copy is named “%(name)s”.") % {"name": copy.name}, "copy": copy}
    if action == "delete":
        return {
            "announcement": _("“%(name)s” is deleted.") % {"name": services.delete_by_key(caller=caller, key=key).name}
        }
    stored = services.set_visibility(caller=caller, key=key, visible=action == "show")
    sentence = _("“%(name)s” is now visible.") if stored.visible else _("“%(name)s” is now hidden.")
    return {"announcement": sentence % {"name": stored.name}}
