"""The gallery. Its buttons post to its own address, so that the answer keeps the search and the page."""

import json
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods

from club.pages.sharing import read_sharing
from core.accounts.access import get_caller
from core.api.serializers import ChoiceField, InputSerializer
from core.live.changes import get_topic
from core.live.tags import build_etag
from core.pages.idempotency import run_page_idempotently
from core.pages.live import render_if_changed
from core.plain.errors import NotFound
from core.plain.values import read_choice, read_flag, read_whole
from mapeditor import rules, selectors, services
from mapeditor.models import MODE_LABELS, Map
from mapeditor.pages.additions import find_additions
from mapeditor.samples import SAMPLES

PAGE_SIZE = 24


class ActionSerializer(InputSerializer):
    action = ChoiceField(["show", "hide", "duplicate", "delete", "samples", "share"])


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_store=True)
def gallery(request: HttpRequest) -> HttpResponse:
    outcome = _run_action(request) if request.method == "POST" else {}
    search, caller = _read_search(request), get_caller(request)
    page = Paginator(selectors.search_maps(caller=caller, **search), PAGE_SIZE).get_page(request.GET.get("page"))
    # The listed maps are all open to the caller, who therefore manages those that are restricted.
    mine = [stored.restricted or stored.may_be_managed_by(caller) for stored in page]
    is_empty = not page.paginator.count and not selectors.list_maps(caller=caller).exists()
    shown = page.paginator.count, is_empty, [stored.etag for stored in page], mine
    etag = build_etag(search, shown, topics=[get_topic(Map)])
    context = {
        "outcome": outcome,
        "etag": etag,
        "page": page,
        "cards": [(stored, selectors.build_preview_path(stored), own) for stored, own in zip(page, mine, strict=True)],
        "is_empty": is_empty,
        "search": search,
        "players": rules.PLAYERS,
        "modes": MODE_LABELS,
        "samples": SAMPLES,
        "additions": find_additions(),
    }
    return render_if_changed(request, etag, lambda: render(request, "mapeditor/gallery.html", context))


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


def _run_action(request: HttpRequest) -> dict[str, str]:
    """Do what a button asks, and return its `notice`. Only Duplicate would have a second effect if it were repeated."""
    action = ActionSerializer.read(request.POST)["action"]
    key, caller = request.POST.get("key", ""), get_caller(request)
    if action == "samples":
        services.add_samples(caller=caller)
        return {"notice": _("The sample maps are in the gallery.")}
    try:
        if action == "duplicate":
            return _duplicate(request, key)
        if action == "delete":
            stored, sentence = services.delete_by_key(caller=caller, key=key), _("“%(name)s” is deleted.")
        elif action == "share":
            sharing = read_sharing(request, selectors.get_map_without_picture(key, caller))
            stored = services.share(caller=caller, key=key, sharing=sharing)
            sentence = _("The sharing of “%(name)s” is saved.")
        else:
            stored = services.set_visibility(caller=caller, key=key, visible=action == "show")
            shown = _("“%(name)s” is now visible: the lobby offers it.")
            sentence = shown if stored.visible else _("“%(name)s” is now hidden: the lobby leaves it out.")
    except NotFound:
        return {"notice": _("That map has been deleted.")}
    return {"notice": sentence % {"name": stored.name}}


def _duplicate(request: HttpRequest, key: str) -> dict[str, str]:
    """Store only the outcome for a repeat, so that the gallery around it is drawn afresh, outside the transaction."""
    prepared = services.prepare_duplicate(caller=get_caller(request), key=key)

    def store() -> HttpResponse:
        copy = services.store_prepared_copy(prepared.shared_as(read_sharing(request)))
        notice = _("The copy is named “%(name)s”.") % {"name": copy.name}
        return JsonResponse({"notice": notice, "original": key, "copy": copy.key})

    return dict(json.loads(run_page_idempotently(request, store).content))
