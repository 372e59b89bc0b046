"""What each caller may see, and whom they may share with."""

from typing import Any, TypedDict, TypeVar

from django.db.models import Q, QuerySet

from club.models import EVERYONE, PRIVATE, Membership, Shared, Sharing
from club.models.sharing import is_member
from club.selectors.teams import describe_missing_team, find_team
from core.accounts.callers import Caller
from core.plain.errors import Forbidden, Refusal
from core.plain.phrases import Phrase

_Rows = TypeVar("_Rows", bound=QuerySet[Any, Any])


class SharingView(TypedDict, total=False):
    private: bool
    team: str


def build_sharing_view(row: Shared) -> SharingView:
    """What is everyone's has neither field."""
    if not row.restricted:
        return {}
    return {"team": row.team.slug} if row.team else {"private": True}


def filter_open_to(rows: _Rows, caller: Caller) -> _Rows:
    """Keep the `Shared` rows that the caller may read, without a query of its own. A key lists its team's alone."""
    if caller.reaches_everything:
        return rows
    if caller.team_id is not None:
        return rows.filter(team_id=caller.team_id)
    if caller.account_id is None:
        return rows.filter(restricted=False)
    teams = Membership.objects.filter(account_id=caller.account_id).values("team_id")
    return rows.filter(Q(restricted=False) | Q(owner_id=caller.account_id) | Q(team_id__in=teams))


def choose_sharing(caller: Caller, *, private: bool = False, team: str | None = None) -> Sharing:
    """Return what the options `private` and `team` ask for. What a team's key makes is always that team's."""
    if caller.team_id is not None:
        return Sharing.with_team(caller.team_id)
    if team is None:
        return PRIVATE if private else EVERYONE
    found = find_team(team)
    if found is None:
        raise Refusal("UNKNOWN_TEAM", describe_missing_team(team))
    if not (caller.reaches_everything or is_member(caller, found.pk)):
        raise Forbidden("NOT_OWNER", Phrase("You are not in the team “{slug}”.", slug=found.slug))
    return Sharing.with_team(found.pk)
