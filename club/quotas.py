"""What an account or a team may keep. `config/settings.py` has the numbers."""

from typing import Any

from django.db import connection
from django.db.models import QuerySet, Sum

from club.models import TournamentStatus
from club.selectors.challenges import get_expiry
from core.plain.phrases import Phrase
from core.quotas.storage import Quota


def _add_up(rows: QuerySet[Any], *fields: str) -> int:
    return sum(total or 0 for total in rows.aggregate(*map(Sum, fields)).values())


def _count_characters(worlds: QuerySet[Any]) -> int:
    # The queue is read first, so that a turn that ends in between is counted twice rather than missed.
    return worlds.filter(queue__isnull=False).count() + _add_up(worlds, "hamsters", "chinchillas", "rats")


def _estimate_characters(worlds: QuerySet[Any]) -> int:
    """No queue is longer than the range of all queued ids, whose two ends an index gives at once."""
    queue = worlds.model.queue.field.model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT (SELECT max(id) FROM {queue}) - (SELECT min(id) FROM {queue}) + 1")
        return (cursor.fetchone()[0] or 0) + _add_up(worlds, "hamsters", "chinchillas", "rats")


GAMES = Quota("GAMES", Phrase("An account or a team may keep {most} games of each kind: delete some first."))
# One that has results cannot be deleted, so it must not count for ever.
TOURNAMENTS = Quota(
    "TOURNAMENTS",
    Phrase("An account may have {most} tournaments that are not over, or that ended in the last 24 hours."),
    lambda tournaments: tournaments.exclude(status=TournamentStatus.FINISHED, modified__lte=get_expiry()).count(),
)
CHALLENGES = Quota(
    "CHALLENGES",
    Phrase("An account may make {most} challenges in 24 hours."),
    lambda challenges: challenges.filter(created__gt=get_expiry()).count(),
    holders=("challenger_id",),
)
WORLDS = Quota("WORLDS", Phrase("An account may keep {most} worlds: delete one first."))
CHARACTERS = Quota(
    "CHARACTERS",
    Phrase("The worlds of an account or a team may hold {most} characters and queued requests: reset one first."),
    _count_characters,
    estimate=_estimate_characters,
)
EVENTS = Quota(
    "EVENTS",
    Phrase("The worlds of an account or a team may keep {most} turns and events: reset one first."),
    lambda worlds: _add_up(worlds, "turn_number", "event_count"),
)
TIMERS = Quota(
    "TIMERS",
    Phrase("The worlds of an account or a team may have {most} timers running: stop one first."),
    lambda worlds: worlds.filter(every_seconds__isnull=False).count(),
)
MAPS = Quota("MAPS", Phrase("An account may keep {most} maps: delete one first."))
MAP_MEGABYTES = Quota(
    "MAP_MEGABYTES",
    Phrase("An account’s maps may take {most} MB with their revisions: delete a map first."),
    lambda maps: _add_up(maps, "stored_bytes"),
    unit=2**20,
)
PLAYTESTS = Quota(
    "PLAYTESTS", Phrase("An account may keep {most} playtests, and each is deleted a day after it has ended.")
)
