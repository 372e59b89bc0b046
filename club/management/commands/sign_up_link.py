from argparse import ArgumentParser
from typing import Any

from django.template.defaultfilters import pluralize

from club.selectors.links import list_sign_up_links
from club.services import links
from core.accounts.callers import OPERATOR
from core.management import base


class Command(base.Command):
    help = "Print the path of a link with which people make their own accounts. Put the server's address before it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        days = base.whole_number(1, links.MOST_DAYS)
        parser.add_argument("--days", type=days, default=links.USUAL_DAYS, help="how long it works (%(default)s)")
        parser.add_argument("--team", metavar="SLUG", help="the team that its accounts join")
        parser.add_argument("--revoke-all", action="store_true", help="make no link, and end those that work")

    def handle(self, *args: Any, days: int, team: str | None, revoke_all: bool, **options: Any) -> None:
        if not revoke_all:
            self.stdout.write(str(links.create_sign_up_link(caller=OPERATOR, days=days, team=team).path))
            return
        working = list_sign_up_links()
        for link in working:
            links.revoke_sign_up_link(link_id=link.pk)
        self.stdout.write(f"Revoked {len(working)} link{pluralize(len(working))}.")
