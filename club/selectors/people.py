"""The class as staff see it."""

from dataclasses import dataclass

from django.contrib.auth.models import User

from club.models import Membership, Team
from club.selectors.teams import list_teams
from core.db import rows
from core.games import TeamPlace, get_games
from core.plain.errors import NotFound
from core.plain.folding import make_sort_key
from core.plain.phrases import Phrase


@dataclass(frozen=True)
class TeamCard:
    team: Team
    members: list[User]
    places: list[TeamPlace]


def get_account(account_id: int) -> User:
    if account := rows.find(User, "id", account_id):
        return account
    raise NotFound("ACCOUNT_NOT_FOUND", Phrase("This account no longer exists."))


def describe_teams(*, account_id: int | None = None) -> list[TeamCard]:
    """Describe every team, or those of one account, in a fixed number of queries."""
    teams = list_teams(account_id=account_id)
    slugs = {team.pk: team.slug for team in teams}
    places = [game.describe_teams(slugs) for game in get_games()]
    members: dict[int, list[User]] = {team.pk: [] for team in teams}
    for membership in Membership.objects.filter(team__in=teams).select_related("account"):
        members[membership.team_id].append(membership.account)
    return [
        TeamCard(team, _sort(members[team.pk]), [each[team.pk] for each in places if team.pk in each]) for team in teams
    ]


def list_people_without_team() -> list[User]:
    return _sort(list(User.objects.filter(memberships=None)))


def _sort(accounts: list[User]) -> list[User]:
    return sorted(accounts, key=lambda account: make_sort_key(account.get_full_name() or account.username))
