"""The editor. A new map has its id before its first save, so its address and its draft never move."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from club.api.sharing import SharingSerializer, pop_new_sharing
from club.pages.sharing import read_sharing
from core.accounts.access import get_caller
from core.api.parsers import read_json_object
from core.pages.idempotency import run_page_idempotently
from core.plain.errors import NotFound
from core.plain.values import NAME_LENGTH, read_whole
from core.plain.versions import read_versions
from mapeditor import art, rules, selectors, services
from mapeditor.models import MODE_LABELS, Map
from mapeditor.pages import labels
from mapeditor.pages.additions import find_additions
from mapeditor.submissions import new_key, read_key, read_submission

REVISIONS_PER_PAGE = 8


@require_safe
def new(request: HttpRequest) -> HttpResponse:
    return redirect(f"{_build_editor_path(new_key())}?new={_read_size(request.GET.get('size'))}")


@require_safe
@cache_control(private=True, no_store=True)
def editor(request: HttpRequest, key: str) -> HttpResponse:
    stored: Map | None = None
    try:
        stored = selectors.get_map_by_key(key, get_caller(request))
    except NotFound:
        if "new" not in request.GET or read_key(key) != key:
            return render(request, "mapeditor/missing.html", {"key": key}, status=404)
    mine = stored is None or stored.may_be_managed_by(get_caller(request))
    setup = _build_drawing_tables() | {
        "key": stored.key if stored else key,
        "size": _read_size(request.GET.get("new")),
        "map": stored and selectors.build_map_view(stored),
        "etag": stored and stored.etag,
        "mine": mine,
    }
    context = {
        "stored": stored,
        "may_share": stored is None or stored.may_be_shared_by(get_caller(request)),
        "setup": setup,
        "labels": labels,
        "additions": find_additions(),
        "modes": MODE_LABELS,
        "name_length": NAME_LENGTH,
        "description_length": rules.DESCRIPTION_LENGTH,
    }
    return render(request, "mapeditor/editor.html", context)


@require_POST
def save(request: HttpRequest, key: str) -> HttpResponse:
    """Save the editor's map. Without `If-Match` it must be new, whereas the API's PUT would overwrite."""
    if read_key(key) is None:
        raise Http404
    header = request.headers.get("If-Match")
    expected = read_versions(header) if header else services.UNSTORED
    body = read_json_object(request) | {"_id": key}
    prepared = services.prepare_save(caller=get_caller(request), body=body, expected=expected)
    if not header:
        chosen = pop_new_sharing(prepared.caller, SharingSerializer.read(body))
        prepared = prepared.shared_as(chosen or read_sharing(request))
    stored = services.store_prepared(prepared)
    return JsonResponse(selectors.build_map_view(stored), headers={"ETag": stored.etag})


@require_POST
def save_copy(request: HttpRequest) -> HttpResponse:
    prepared = services.prepare_copy(caller=get_caller(request), submission=read_submission(read_json_object(request)))

    def store() -> HttpResponse:
        copy = services.store_prepared_copy(prepared.shared_as(read_sharing(request)))
        fields = selectors.build_stored_fields(copy) | {"name": copy.name, "address": _build_editor_path(copy.key)}
        return JsonResponse(fields, headers={"ETag": copy.etag})

    return run_page_idempotently(request, store)


@require_safe
@cache_control(private=True, no_store=True)
def history(request: HttpRequest, key: str) -> HttpResponse:
    stored = selectors.get_map_without_picture(key, get_caller(request))
    page = Paginator(selectors.list_revisions(stored).reverse(), REVISIONS_PER_PAGE).get_page(request.GET.get("page"))
    rows = [(revision, selectors.build_preview_path(stored, revision)) for revision in page]
    return render(request, "mapeditor/history.html", {"stored": stored, "page": page, "rows": rows})


def _build_editor_path(key: str) -> str:
    return reverse("mapeditor:editor", args=[key])


def _read_size(value: object) -> int:
    size = read_whole(value)
    return size if size is not None and size in rules.SIZES else rules.SIZES[0]


def _build_drawing_tables() -> dict[str, Any]:
    """Return the tables that let the browser draw a stroke at once, without a copy of the rules."""
    return {
        "images": {name: rules.get_image_path(name) for name in art.IMAGE_NAMES},
        "tiling": {tile: [rules.choose_image(tile, mask) for mask in range(16)] for tile in rules.Tile},
        "players": rules.PLAYERS,
        "colours": art.START_COLOURS,
        "tileNames": labels.TILES,
        "itemNames": labels.ITEMS,
    }
