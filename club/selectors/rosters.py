"""What importing a roster would do."""

from dataclasses import dataclass

from django.contrib.auth.models import User

from club.models import Membership, Team
from club.rules.names import generate_logins, identify, identify_person
from club.rules.rosters import Student


@dataclass(frozen=True)
class Step:
    student: Student
    login: str
    account: User | None  # This is None for someone who is new.
    team: Team | None  # This is the roster's team, if it already exists.
    current_teams: list[Team]

    @property
    def joins(self) -> bool:
        """Someone who has a team stays there, so that a second import does not undo a move."""
        return bool(self.student.team) and not self.current_teams

    @property
    def stays_elsewhere(self) -> bool:
        return bool(self.student.team and self.current_teams) and self.team not in self.current_teams


def plan_import(students: list[Student]) -> list[Step]:
    accounts = list(User.objects.order_by("-pk"))
    known = _match_accounts(students, accounts)
    taken = {account.username.casefold() for account in accounts}
    teams = list(Team.objects.all())
    by_name = {team.slug: team for team in teams} | {identify(team.name): team for team in teams}
    current: dict[int, list[Team]] = {}
    for membership in Membership.objects.select_related("team").order_by("pk"):
        current.setdefault(membership.account_id, []).append(membership.team)
    steps = []
    for student in students:
        account = known.get(student)
        free = (login for login in generate_logins(student.name) if login.casefold() not in taken)
        login = account.username if account else next(free)
        taken.add(login.casefold())
        theirs = current.get(account.pk, []) if account else []
        steps.append(Step(student, login, account, by_name.get(identify(student.team)), theirs))
    return steps


def _match_accounts(students: list[Student], accounts: list[User]) -> dict[Student, User]:
    """A student is the account with that real name, or else the one with that login name that is nobody else's."""
    by_name = {identify_person(account.get_full_name()): account for account in accounts}
    named = {student: by_name[key] for student in students if (key := identify_person(student.name)) in by_name}
    claimed = set(named.values())
    by_login = {account.username.casefold(): account for account in accounts if account not in claimed}
    return {student: by_login[key] for student in students if (key := student.name.casefold()) in by_login} | named
