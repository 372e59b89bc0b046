"""Importing a roster."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token

from club.models import Membership, Team
from club.rules.names import identify, identify_person
from club.rules.rosters import Student
from club.selectors.rosters import Step, plan_import
from club.services.teams import create_team
from core.accounts.users import Credentials, derive_credentials, lock_names
from core.db.transactions import write_transaction
from core.live.changes import EVERYTHING, announce
from core.plain.errors import Conflict
from core.plain.phrases import Phrase

_HASHING_THREADS = 2


@dataclass(frozen=True)
class Outcome:
    step: Step
    team: Team | None
    credentials: Credentials | None  # Only an account that this import made has them.


def import_roster(*, students: list[Student], ruleset: str | None = None, seed: str | None = None) -> list[Outcome]:
    """Make the accounts and the teams that are new, all or none.

    Passwords and tokens come from the secret `seed`. So a caller whose answer was lost sends the same seed again, and
    gets the same credentials although nothing has stored them.
    """
    seed = seed or secrets.token_hex(16)

    def derive(step: Step) -> Credentials:
        return derive_credentials(step.login, seed=f"{seed} {identify_person(step.student.name)}")

    new = [step for step in plan_import(students) if step.account is None]
    # Hashing is slow by design, so it happens before the transaction.
    with ThreadPoolExecutor(_HASHING_THREADS) as pool:
        hashed = pool.map(make_password, [derive(step).password for step in new])
        hashes = {step.student: password for step, password in zip(new, hashed, strict=True)}
    with write_transaction():
        lock_names()
        steps = plan_import(students)
        teams = _create_teams(steps, ruleset)
        unused_tokens = set(Token.objects.filter(user__last_login=None).values_list("user_id", "key"))
        outcomes = []
        for step in steps:
            credentials, team = derive(step), step.team or teams.get(identify(step.student.team))
            account = step.account or _create_account(step.student, credentials, hashes.get(step.student))
            if team and step.joins:
                Membership.objects.get_or_create(team=team, account=account)
            is_ours = step.account is None or (account.pk, credentials.token) in unused_tokens
            outcomes.append(Outcome(step, team, credentials if is_ours else None))
        announce(EVERYTHING)
    return outcomes


def _create_teams(steps: list[Step], ruleset: str | None) -> dict[str, Team]:
    teams: dict[str, Team] = {}
    for step in steps:
        if step.joins and step.team is None and (key := identify(step.student.team)) not in teams:
            teams[key] = create_team(name=step.student.team, ruleset=ruleset)
    return teams


def _create_account(student: Student, credentials: Credentials, password_hash: str | None) -> User:
    if password_hash is None or Token.objects.filter(key=credentials.token).exists():
        raise Conflict("ROSTER_CHANGED", Phrase("The accounts changed meanwhile. Import the roster again."))
    # A real name cannot be cut into first and last, so it is kept whole. A later import knows the student by it.
    account = User.objects.create(username=credentials.name, first_name=student.name, password=password_hash)
    Token.objects.create(user=account, key=credentials.token)
    return account
