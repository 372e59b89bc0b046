"""What the API and the pages do around every request to a world."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from club.addresses import note_activity
from core.accounts.access import get_caller
from core.accounts.callers import Caller
from core.db import rows
from core.plain.values import trim
from rongeurs.models.worlds import COMMUNAL_WORLDS, World
from rongeurs.rules.players import Player, Via
from rongeurs.rules.worlds import SLUG


def require_access(caller: Caller, slug: str) -> int | None:
    """Refuse someone else's world, and leave a missing one to the view. Return its team, if a member may be asking.

    This needs no query for a communal world, for staff, or for a request without an account under open access.
    """
    slug = trim(slug)
    if caller.reaches_everything or slug in COMMUNAL_WORLDS or not SLUG.fullmatch(slug):
        return None
    if (world := rows.find(World, "slug", slug)) is None:
        return None
    world.require_access(caller)
    # A team's address records its own activity.
    return None if caller.team_id else world.team_id


def note_write(request: HttpRequest | Request, response: HttpResponse, team_id: int | None) -> None:
    if team_id and request.method not in SAFE_METHODS and response.status_code < 400:
        note_activity(team_id)


def guard_pages(pages: list[URLPattern]) -> list[URLPattern]:
    """Check access before each of a world's pages, and so before any 304 or stored answer."""
    return [URLPattern(page.pattern, _guard(page.callback), page.default_args, page.name) for page in pages]


def _guard(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **arguments: str) -> HttpResponse:
        team_id = require_access(get_caller(request), slug)
        response: HttpResponse = view(request, slug=slug, **arguments)
        note_write(request, response, team_id)
        return response

    return guarded


def get_player(request: HttpRequest | Request) -> Player | None:
    if slug := getattr(request, "key_team_slug", None):
        return Player(Via.ADDRESS, slug)
    account = getattr(request, "token_account", None) or request.user
    return Player(Via.ACCOUNT, account.get_username()) if account.is_authenticated else None
