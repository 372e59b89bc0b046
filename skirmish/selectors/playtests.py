"""Finding a playtest, and what it shows to whoever started it."""

from datetime import datetime
from typing import TypedDict

from django.db.models import QuerySet

from core.accounts.callers import Caller
from core.db.rows import find
from core.plain.errors import NotFound
from core.plain.phrases import Phrase
from core.plain.values import is_storable, quote_value
from skirmish.models.playtests import Playtest, PlaytestStatus
from skirmish.playtests import Report, load_tally, write_report


class PlaytestView(TypedDict):
    """`games` were asked for. `report` covers those played so far, and has its own count of them."""

    id: str
    status: PlaytestStatus
    games: int
    seed: int
    report: Report


def get_playtest(key: str, caller: Caller, *, lock: bool = False) -> Playtest:
    """Another account's playtest is refused like one that does not exist."""
    playtest = find(Playtest, "key", key, lock=lock) if is_storable(key) else None
    if not (playtest and (caller.reaches_everything or playtest.owner_id == caller.account_id)):
        raise NotFound("PLAYTEST_NOT_FOUND", Phrase("You have no playtest with the id “{key}”.", key=quote_value(key)))
    return playtest


def build_playtest_view(playtest: Playtest) -> PlaytestView:
    return PlaytestView(
        id=playtest.key,
        status=PlaytestStatus(playtest.status),
        games=playtest.games,
        seed=playtest.seed,
        report=write_report(load_tally(playtest.tally)),
    )


def list_running_playtests() -> QuerySet[Playtest]:
    return Playtest.objects.filter(status=PlaytestStatus.RUNNING)


def list_due_playtests() -> QuerySet[Playtest, tuple[int, datetime]]:
    """Each slice sends its playtest to the back of this queue, so they take turns."""
    return list_running_playtests().order_by("modified").values_list("id", "modified")
