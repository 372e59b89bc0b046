import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from club.rules.rosters import ROSTER_BYTES, read_roster
from club.selectors.teams import list_rulesets
from club.services.rosters import Outcome, import_roster
from core.accounts import users
from core.management import base
from core.plain.values import quote_value, trim


class Command(base.Command):
    help = (
        "Create accounts, all or none, and print each one's name, password and API token, separated by tabs. "
        "A roster with teams adds the team's slug and address."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="NAME")
        parser.add_argument(
            "--roster", metavar="FILE", help="a list of names, or a CSV with the columns name and team; - reads stdin"
        )
        parser.add_argument("--ruleset", type=str.lower, choices=list_rulesets(), help="the rules of new teams' worlds")

    def handle(self, *args: Any, names: list[str], roster: str | None, ruleset: str | None, **options: Any) -> None:
        if bool(names) == (roster is not None):
            raise CommandError("Give either the names or --roster FILE.", returncode=2)
        if roster is not None:
            self._report(import_roster(students=read_roster(_read_file(roster)), ruleset=ruleset))
        elif ruleset:
            raise CommandError("--ruleset is for the teams of a --roster.", returncode=2)
        else:
            self._add_names(names)

    def _add_names(self, names: list[str]) -> None:
        for name in map(trim, names):
            # Unlike Path.is_file(), this takes a name of any length.
            if name == "-" or os.path.isfile(name):  # noqa: PTH113
                source = "standard input" if name == "-" else "a file"
                raise CommandError(
                    f"No account was created, because “{quote_value(name)}” stands for {source}, not for a person. "
                    "For a class list, use --roster FILE; to keep login names exactly as a file has them: "
                    "xargs ludotheque add_users < FILE"
                )
        for credentials in users.add_users(names):
            self.stdout.write("\t".join(credentials))

    def _report(self, outcomes: list[Outcome]) -> None:
        has_teams = any(outcome.step.student.team for outcome in outcomes)
        for outcome in outcomes:
            if outcome.credentials:
                team = [outcome.team.slug, outcome.team.address or ""] if outcome.team else ["", ""]
                self.stdout.write("\t".join([*outcome.credentials, *(team if has_teams else [])]))
            if note := _write_note(outcome):
                self.stderr.write(note, style_func=str)


def _read_file(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(ROSTER_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(ROSTER_BYTES + 1)


def _write_note(outcome: Outcome) -> str | None:
    step, team = outcome.step, outcome.team
    if step.account is None:
        if team and not team.address:
            return (
                f"The address of {team.slug} still works, but cannot be shown because the server's secret key has "
                "changed. A teammate has it, and the class page can replace it."
            )
        return None
    known = f"{step.student.name} already has the account {step.login}"
    if step.stays_elsewhere:
        return f"{known}, and stays in {', '.join(each.slug for each in step.current_teams)}."
    return f"{known}, and joins {team.slug}: {team.address or ''}" if team and step.joins else f"{known}."
