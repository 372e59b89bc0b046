"""What the staff's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from club.selectors.teams import list_rulesets
from core.http.errors import build_no_session_refusal, wants_json
from core.plain.errors import Forbidden
from core.plain.phrases import Phrase


def staff_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """As the admin does, ask for a staff session under open access too. These pages show secrets, so none is cached."""

    @wraps(view)
    def check(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.user.is_staff:
            return view(request, **arguments)
        if request.user.is_authenticated:
            raise Forbidden("FORBIDDEN", Phrase("This page is for staff."))
        if wants_json(request):
            raise build_no_session_refusal()
        return redirect_to_login(request.get_full_path())

    return never_cache(check)


def label_rulesets() -> list[tuple[str, str]]:
    """The game that has the rule sets also has their names in its catalog."""
    return [(ruleset, gettext(ruleset)) for ruleset in list_rulesets()]
