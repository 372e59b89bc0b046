"""Whether a clock has run out. Time counts against a player only while the pulse shows that a server was up."""

from datetime import datetime
from functools import cache
from typing import NotRequired, TypedDict

from django.apps import apps
from django.db.models import QuerySet, Subquery

from club.models import Pulse, Refereed
from club.rules import clocks
from core.db.rows import find
from core.work.pulse import is_interrupted

PULSE_ID = 1


class TermsView(TypedDict):
    """Each field is absent from a game that does not have it, and `deadline` while no clock runs."""

    moveSeconds: NotRequired[int]
    deadline: NotRequired[str]
    hints: NotRequired[bool]
    rated: NotRequired[bool]


def format_terms(game: Refereed) -> TermsView:
    view = TermsView()
    if game.move_seconds:
        view["moveSeconds"] = game.move_seconds
    if game.deadline:
        view["deadline"] = format_time(game.deadline)
    if not game.hints:
        view["hints"] = False
    if game.rated:
        view["rated"] = True
    return view


def format_time(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


@cache
def list_refereed_models() -> list[type[Refereed]]:
    return [model for model in apps.get_models() if issubclass(model, Refereed)]


def find_next_deadline() -> datetime | None:
    running = (model._default_manager.filter(deadline__isnull=False) for model in list_refereed_models())
    firsts = (games.order_by("deadline").values_list("deadline", flat=True).first() for games in running)
    return min(filter(None, firsts), default=None)


def find_last_pulse() -> datetime | None:
    pulse = find(Pulse, "id", PULSE_ID)
    return pulse.time if pulse else None


def list_run_out(model: type[Refereed]) -> QuerySet[Refereed, tuple[int, datetime | None]]:
    """Return the games whose deadline a pulse has passed. That pulse gave back whatever time was owed."""
    last_pulse = Subquery(Pulse.objects.filter(pk=PULSE_ID).values("time"))
    return model._default_manager.filter(deadline__lt=last_pulse).order_by("deadline").values_list("pk", "deadline")


def measure_outage(game: Refereed, pulse: datetime | None, now: datetime) -> float:
    """Return the seconds that are owed to the player to move, for an outage since the last pulse."""
    since = max(pulse or game.modified, game.modified)
    if game.deadline is None or game.deadline < since:
        return 0
    silence, left = max((now - since).total_seconds(), 0), (game.deadline - since).total_seconds()
    return silence if is_interrupted() or clocks.is_outage(silence, left) else 0


def is_late(game: Refereed, received: datetime) -> bool:
    """Tell whether a request came too late. The answer is the same whether or not `work` has looked yet."""
    return game.is_past_deadline(received) and not measure_outage(game, find_last_pulse(), received)
