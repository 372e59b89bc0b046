from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.template.defaultfilters import pluralize
from django.utils import timezone

from core.games import get_games, get_storing_apps
from core.http.stored_answers import delete_expired_answers
from core.management import base


class Command(base.Command):
    help = "Delete the games that ended long ago, and expired links. Games in progress, worlds and maps stay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--older-than", metavar="DAYS", required=True, type=base.whole_number(0, 36_500))
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(self, *args: Any, older_than: int, dry_run: bool, **options: Any) -> None:
        before = timezone.now() - timedelta(days=older_than)
        counts = {game.verbose_name: game.prune(before=before, dry_run=dry_run) for game in get_games()}
        if not dry_run:
            delete_expired_answers()
            for app in get_storing_apps():
                app.delete_expired()
        total = sum(counts.values())
        detail = ", ".join(f"{name} {count}" for name, count in counts.items() if count)
        verb = "Would delete" if dry_run else "Deleted"
        self.stdout.write(f"{verb} {total} finished game{pluralize(total)}{f': {detail}' if detail else ''}.")
