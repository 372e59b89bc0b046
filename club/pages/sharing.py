"""Reading the field that `{% sharing_field %}` draws."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from club.models import EVERYONE, Shared, Sharing
from club.selectors.sharing import choose_sharing
from core.accounts.access import get_caller
from core.plain.errors import Refusal

ME, ALL, TEAM = "me", "everyone", "team:"


def read_sharing(request: HttpRequest, row: Shared | None = None) -> Sharing:
    """Without a choice, a `row` stays as it is, and a new thing is private under protected access."""
    caller, choice = get_caller(request), request.POST.get("sharing", "")
    if row and choice in ("", get_choice(row)):
        return row.sharing
    if not choice:
        return choose_sharing(caller, private=settings.LUDOTHEQUE_ACCESS == "protected")
    if choice == ALL:
        return EVERYONE
    if choice == ME:
        return choose_sharing(caller, private=True)
    if choice.startswith(TEAM):
        return choose_sharing(caller, team=choice.removeprefix(TEAM))
    raise Refusal("INVALID_OPTION", _("Choose who to share it with."))


def get_choice(row: Shared) -> str:
    if not row.restricted:
        return ALL
    return TEAM + row.team.slug if row.team else ME
