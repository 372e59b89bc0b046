"""A world's past as the pages tell it, and the stamp by which an open page learns that there is more."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Max, OuterRef, QuerySet, Subquery

from rongeurs.models import QueuedRequest, TurnEvent, TurnReport, World
from rongeurs.rules.events import Kind
from rongeurs.selectors import reports

# Events have no index by name, so a character's farewell is looked for in this many turns only.
REMEMBERED_TURNS = 12


class Present(NamedTuple):
    world: World
    queued: int
    stamp: str


def present(slug: str) -> Present:
    """One query. The last report's id tells a turn from the same turn played again after a reset."""
    queue = QueuedRequest.objects.filter(world=OuterRef("pk")).values("world")
    last = TurnReport.objects.filter(world=OuterRef("pk"), number=OuterRef("turn_number"))
    world = World.objects.annotate(
        queued=Subquery(queue.annotate(found=Count("id")).values("found")),
        last_request=Subquery(queue.annotate(found=Max("id")).values("found")),
        last_report=Subquery(last.values("id")),
    ).named(slug)
    queued, request, report = (vars(world)[name] or 0 for name in ("queued", "last_request", "last_report"))
    return Present(world, queued, f"{world.pk}.{report}.{world.population}.{request}.{queued}")


def turns_around(world: World, number: int, most: int) -> list[TurnReport]:
    last = min(world.turn_number, max(number + most // 2, most))
    return list(reports.reports(world).filter(number__range=(last - most + 1, last)))


def events_of(report: TurnReport, kinds: Iterable[Kind]) -> QuerySet[TurnEvent]:
    return reports.events(report).filter(kind__in=[kind for kind in kinds if kind in report.counts])


def farewell(world: World, name: str) -> TurnEvent | None:
    """The elimination of the last character of that name, if it is recent."""
    recent = world.reports.filter(number__gt=world.turn_number - REMEMBERED_TURNS)
    fatal = [report for report in recent if Kind.ELIMINATED in report.counts]
    found = TurnEvent.objects.filter(report__in=fatal, kind=Kind.ELIMINATED, name=name)
    return max(found.select_related("report"), key=lambda event: event.pk, default=None)
