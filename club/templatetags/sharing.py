"""`{% sharing_field %}` asks whose something is, and `{{ row|shared_with }}` says it."""

from typing import Any

from django import template
from django.conf import settings
from django.utils.translation import gettext as _

from club.models import Shared, Team
from club.pages.sharing import ALL, ME, TEAM, get_choice
from club.selectors.teams import list_teams_to_share_with
from core.accounts.access import get_caller

register = template.Library()


@register.inclusion_tag("club/sharing_field.html", takes_context=True)
def sharing_field(context: template.Context, row: Shared | None = None) -> dict[str, Any]:
    """Draw the choice for a new thing, or for a `row`. Open access asks only about a row that is restricted."""
    if settings.LUDOTHEQUE_ACCESS != "protected" and not (row and row.restricted):
        return {}
    request = context["request"]
    caller = get_caller(request)
    # A gallery has one field for each map, and reads the teams once.
    if not hasattr(request, "teams_to_share_with"):
        request.teams_to_share_with = list_teams_to_share_with(caller)
    teams = list(request.teams_to_share_with)
    if row and row.team and row.team not in teams:
        teams.append(row.team)
    is_mine = row is None or (row.owner_id is not None and row.owner_id == caller.account_id)
    choices = [
        (ME, _("Only me") if is_mine else _("Only its creator")),
        *((TEAM + team.slug, _name_team(team)) for team in teams),
        (ALL, _("Everyone")),
    ]
    return {"choices": choices, "chosen": get_choice(row) if row else ME}


@register.inclusion_tag("club/sharing_form.html", takes_context=True)
def sharing_form(context: template.Context, row: Shared, action: str) -> dict[str, Any]:
    """Draw, for those who may change who shares a row, a form that posts the choice to `action`."""
    field = sharing_field(context, row) if row.may_be_shared_by(get_caller(context["request"])) else {}
    return field | {"action": action, "key": row.pk}


@register.filter
def whose(row: Shared) -> str:
    """Say who made it and who shares it. A list that shows this selects its rows with their `owner` and `team`."""
    parts = [_("By %(name)s") % {"name": row.owner.get_username()}] if row.owner else []
    if row.restricted:
        parts.append(_name_team(row.team) if row.team else _("Private"))
    elif parts:
        parts.append(_("Shared with everyone"))
    return " · ".join(parts)


@register.filter
def shared_with(row: Shared) -> str:
    """A list that shows this selects its rows with `select_related("team")`."""
    if not row.restricted:
        return _("Everyone")
    return _name_team(row.team) if row.team else _("Only its creator")


def _name_team(team: Team) -> str:
    return _("Team “%(name)s”") % {"name": team.name}
