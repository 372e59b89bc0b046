"""Turn reports."""

from typing import Any, NotRequired, TypedDict

from django.db.models import QuerySet

from core.api.serializers import slice_list
from core.db.transactions import read_snapshot
from core.deprecation import keep_old_names
from core.plain.errors import NotFound
from core.plain.phrases import Phrase
from rongeurs.models import TurnEvent, TurnReport, World
from rongeurs.rules.events import Kind, Reason
from rongeurs.rules.players import Via
from rongeurs.selectors.sentences import describe_event

EVENTS_A_PAGE = 1000


class EventView(TypedDict):
    """`name` is the character or the movie concerned, `other` the second party, and `details` the figures."""

    kind: Kind
    name: str
    other: str | None
    reason: Reason | None
    details: dict[str, Any]
    description: str


class TurnSummary(TypedDict):
    """`counts` says how many events there are of each kind. `playedBy` and `playedVia` appear if known."""

    turnNumber: int
    population: int
    eventCount: int
    counts: dict[str, int]
    playedBy: NotRequired[str]
    playedVia: NotRequired[Via]


class TurnView(TurnSummary):
    """A turn's summary, with one page of its events."""

    events: list[EventView]


def list_reports(world: World) -> QuerySet[TurnReport]:
    return world.reports.order_by("number")


def get_report(world: World, number: int) -> TurnReport:
    reports = list(world.reports.filter(number=number))
    if not reports:
        phrase = Phrase("That turn has not been played: this world is at turn {turn}.", turn=world.turn_number)
        raise NotFound("TURN_NOT_FOUND", phrase)
    return reports[0]


def list_events(report: TurnReport, *, kind: str | None = None) -> QuerySet[TurnEvent]:
    return (report.events.filter(kind=kind) if kind else report.events.all()).order_by("id")


def build_summary(report: TurnReport) -> TurnSummary:
    counts = {kind.value: report.counts[kind] for kind in Kind if kind in report.counts}
    summary = TurnSummary(
        turnNumber=report.number, population=report.population, eventCount=report.event_count, counts=counts
    )
    if report.played_via:
        summary["playedBy"], summary["playedVia"] = report.played_by, Via(report.played_via)
    return summary


@read_snapshot()
def get_turn_view(
    slug: str, number: int, *, kind: str | None = None, limit: int = EVENTS_A_PAGE, offset: int = 0
) -> TurnView:
    summary, events = select_turn(slug, number, kind=kind, limit=limit, offset=offset)
    return {**summary, "events": [build_event_view(event) for event in events]}


def select_turn(
    slug: str, number: int, *, kind: str | None = None, limit: int = EVENTS_A_PAGE, offset: int = 0
) -> tuple[TurnSummary, QuerySet[TurnEvent]]:
    report = get_report(World.objects.get_by_slug(slug), number)
    return build_summary(report), slice_list(list_events(report, kind=kind), limit, offset)


def build_event_view(event: TurnEvent) -> EventView:
    return EventView(
        kind=Kind(event.kind),
        name=event.name,
        other=event.other or None,
        reason=Reason(event.reason) if event.reason else None,
        details=event.details,
        description=describe_event(event),
    )


keep_old_names(
    __name__,
    reports="list_reports",
    report="get_report",
    events="list_events",
    summary="build_summary",
    turn_view="get_turn_view",
)
