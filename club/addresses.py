"""A team's address: `/t/{key}/turn` is the route `/turn`, called by that team."""

import re
from collections.abc import Callable
from typing import Any, cast

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from rest_framework.permissions import SAFE_METHODS

from club.models import Team
from club.selectors.teams import find_team_by_key
from club.services.teams import record_activity
from core.api.routes import takes_team_keys
from core.http.errors import as_refusal, render_refusal
from core.plain.errors import Forbidden, NotFound, Refusal
from core.plain.phrases import Phrase

_ADDRESS = re.compile(r"/t/([^/]*)/*(.*)", re.DOTALL)


class AddressMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        address = _ADDRESS.fullmatch(request.path_info)
        if address is None:
            return self.get_response(request)
        key, path = address[1], f"/{address[2]}"
        is_offered = takes_team_keys(path)
        # From here on the request has no key, so neither an error's log line nor a stored answer can have it.
        request.path = request.path_info = path if is_offered else "/t/-"
        try:
            team = _get_team(key)
            if not is_offered:
                phrase = Phrase("A team’s address has only the routes of its Rongeurs world and of its Jaipur games.")
                raise NotFound("NOT_FOUND", phrase)
        except (Refusal, OperationalError, InterfaceError) as error:
            return render_refusal(request, cast(Refusal, as_refusal(error)))
        cast(Any, request).key_team_id, cast(Any, request).key_team_slug = team.pk, team.slug
        response = self.get_response(request)
        if request.method not in SAFE_METHODS and response.status_code < 400:
            note_activity(team)
        return response


def note_activity(team: Team | int | None) -> None:
    """Record a team's activity after its write. That write is stored, so a busy database must not fail its answer."""
    try:
        record_activity(team)
    except (OperationalError, InterfaceError) as error:
        as_refusal(error)  # This logs it.


def _get_team(key: str) -> Team:
    if team := find_team_by_key(key):
        return team
    raise Forbidden(
        "UNKNOWN_TEAM_KEY",
        Phrase("No team has this address. It may have been replaced: the current one is on your account page."),
    )
