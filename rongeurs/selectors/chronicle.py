"""A world's past as the pages tell it, and the stamp by which an open page learns that there is more."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Max, OuterRef, QuerySet, Subquery

from core.deprecation import keep_old_names
from rongeurs.models import QueuedRequest, TurnEvent, TurnReport, World
from rongeurs.rules.events import Kind
from rongeurs.selectors import reports

# Events have no index by name, so a character's farewell is looked for in this many turns only.
ELIMINATION_SEARCH_TURNS = 12


class WorldStatus(NamedTuple):
    world: World
    queued: int
    stamp: str


def get_world_status(slug: str) -> WorldStatus:
    """One query. The last report's id tells a turn from the same turn played again after a reset."""
    queue = QueuedRequest.objects.filter(world=OuterRef("pk")).values("world")
    last = TurnReport.objects.filter(world=OuterRef("pk"), number=OuterRef("turn_number"))
    world = World.objects.annotate(
        queued=Subquery(queue.annotate(found=Count("id")).values("found")),
        last_request=Subquery(queue.annotate(found=Max("id")).values("found")),
        last_report=Subquery(last.values("id")),
    ).get_by_slug(slug)
    queued, request, report = (vars(world)[name] or 0 for name in ("queued", "last_request", "last_report"))
    return WorldStatus(world, queued, f"{world.pk}.{report}.{world.population}.{request}.{queued}")


def list_reports_around(world: World, number: int, most: int) -> list[TurnReport]:
    last = min(world.turn_number, max(number + most // 2, most))
    return list(reports.list_reports(world).filter(number__range=(last - most + 1, last)))


def list_events_of_kinds(report: TurnReport, kinds: Iterable[Kind]) -> QuerySet[TurnEvent]:
    return reports.list_events(report).filter(kind__in=[kind for kind in kinds if kind in report.counts])


def find_recent_elimination(world: World, name: str) -> TurnEvent | None:
    """The elimination of the last character of that name, if it is recent."""
    recent = world.reports.filter(number__gt=world.turn_number - ELIMINATION_SEARCH_TURNS)
    fatal = [report for report in recent if Kind.ELIMINATED in report.counts]
    found = TurnEvent.objects.filter(report__in=fatal, kind=Kind.ELIMINATED, name=name)
    return max(found.select_related("report"), key=lambda event: event.pk, default=None)


keep_old_names(
    __name__,
    Present="WorldStatus",
    present="get_world_status",
    turns_around="list_reports_around",
    events_of="list_events_of_kinds",
    farewell="find_recent_elimination",
    REMEMBERED_TURNS="ELIMINATION_SEARCH_TURNS",
)
