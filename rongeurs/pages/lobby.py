"""The list of worlds, and what is done to a world as a whole."""

from contextlib import suppress

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from club.pages.sharing import read_sharing
from core.accounts.access import get_caller
from core.db.transactions import read_snapshot
from core.pages.idempotency import idempotent_page
from core.pages.live import render_if_changed
from core.plain.errors import NotFound
from rongeurs.pages.serializers import WorldFormSerializer
from rongeurs.selectors import worlds as selectors
from rongeurs.services import timers
from rongeurs.services import worlds as services

WORLDS_A_PAGE = 12


@require_safe
@never_cache
@read_snapshot()
def index(request: HttpRequest) -> HttpResponse:
    page = Paginator(selectors.list_worlds(get_caller(request)), WORLDS_A_PAGE).get_page(request.GET.get("page"))
    timers.resume_timers(*page)
    etag = selectors.build_list_etag(page, page.number, page.paginator.num_pages)
    return render_if_changed(
        request, etag, lambda: render(request, "rongeurs/index.html", {"page": page, "etag": etag})
    )


@require_POST
@idempotent_page
def create(request: HttpRequest) -> HttpResponse:
    options = WorldFormSerializer.read(request.POST)
    world = services.create_from_name(caller=get_caller(request), sharing=read_sharing(request), **options)
    return HttpResponseClientRedirect(reverse("rongeurs:stage", args=[world.slug]))


@require_POST
@idempotent_page
def reset(request: HttpRequest, slug: str) -> HttpResponse:
    services.reset(caller=get_caller(request), slug=slug)
    return HttpResponseClientRedirect(reverse("rongeurs:stage", args=[slug]))


@require_POST
@idempotent_page
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    # Another tab may have deleted the world already.
    with suppress(NotFound):
        services.delete(caller=get_caller(request), slug=slug)
    return HttpResponseClientRedirect(reverse("rongeurs:index"))


@require_POST
def share(request: HttpRequest, slug: str) -> HttpResponse:
    services.share(caller=get_caller(request), slug=slug, sharing=read_sharing(request, selectors.get_world(slug)))
    return HttpResponseClientRefresh()
