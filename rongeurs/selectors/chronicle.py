"""A world's past turns, and the tag that tells a reader whether the world has changed."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from core.deprecation import keep_old_names
from core.live.tags import ETag
from rongeurs.models import TurnEvent, TurnReport, World
from rongeurs.rules.events import Kind
from rongeurs.selectors import reports

# Events have no index by name, so a character's elimination is looked for in this many turns only.
ELIMINATION_SEARCH_TURNS = 12
_READ_STATUS = """
    SELECT *,
        (SELECT count(*) FROM rongeurs_queuedrequest WHERE world_id = world.id) AS queued,
        (SELECT max(id) FROM rongeurs_queuedrequest WHERE world_id = world.id) AS last_request
    FROM rongeurs_world AS world WHERE slug = %s
"""


class WorldStatus(NamedTuple):
    world: World
    queued: int
    stamp: str

    @property
    def etag(self) -> ETag:
        return ETag(f'"{self.stamp}"', self.world.etag.topics)


def get_world_status(slug: str) -> WorldStatus:
    """Read the world, the length of its queue and a stamp that changes with either, in one query.

    The last request's id would not do alone, since on PostgreSQL a request may commit after one with a higher id.
    """
    world = World.objects.load_by_slug(_READ_STATUS, slug)
    # The annotations are taken off the instance, where they would outlive `refresh_from_db()`.
    queued, request = (vars(world).pop(name) or 0 for name in ("queued", "last_request"))
    version = world.etag.strip('"')
    return WorldStatus(world, queued, f"{version}-{request}-{queued}")


def list_reports_around(world: World, number: int, most: int) -> list[TurnReport]:
    last = min(world.turn_number, max(number + most // 2, most))
    return list(reports.list_reports(world).filter(number__range=(last - most + 1, last)))


def list_events_of_kinds(report: TurnReport, kinds: Iterable[Kind]) -> QuerySet[TurnEvent]:
    return reports.list_events(report).filter(kind__in=[kind for kind in kinds if kind in report.counts])


def list_headlines(report: TurnReport, most: int) -> list[TurnEvent]:
    """Return a turn's first events. Fees are paid on every turn, so they only fill the room that the others leave."""
    headlines = list(list_events_of_kinds(report, (kind for kind in Kind if kind != Kind.FEE_PAID))[:most])
    return [*headlines, *list_events_of_kinds(report, [Kind.FEE_PAID])[: most - len(headlines)]]


def find_recent_elimination(world: World, name: str) -> TurnEvent | None:
    """Return the elimination of the last character of that name, if it is recent."""
    recent = world.reports.filter(number__gt=world.turn_number - ELIMINATION_SEARCH_TURNS)
    with_eliminations = [report for report in recent if Kind.ELIMINATED in report.counts]
    events = TurnEvent.objects.filter(report__in=with_eliminations, kind=Kind.ELIMINATED, name=name)
    return max(events.select_related("report"), key=lambda event: event.pk, default=None)


keep_old_names(
    __name__,
    Present="WorldStatus",
    present="get_world_status",
    turns_around="list_reports_around",
    events_of="list_events_of_kinds",
    farewell="find_recent_elimination",
    REMEMBERED_TURNS="ELIMINATION_SEARCH_TURNS",
)
