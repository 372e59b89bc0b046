"""What the phases of one turn share."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any

from django.db.models import Model
from django.utils import timezone

from rongeurs import bulk
from rongeurs.models import Character, HamstagramAccount, QueuedRequest, TurnEvent, TurnReport, World
from rongeurs.models.queue import COLUMNS, RequestKind, to_request
from rongeurs.rules.characters import Rodent, Troupe
from rongeurs.rules.events import Event
from rongeurs.rules.requests import Request

AVAILABLE = "back_on_turn <= %s AND lawsuit_count = 0"  # Its parameter is the number of the turn.
# Unlike a join, the subquery has no slow plan.
_FOLLOWERS = "(SELECT followers FROM rongeurs_hamstagramaccount WHERE character_id = id)"


@dataclass
class Turn:
    """A turn keeps only the ids of its requests and its latest events, so that a large one fits in memory."""

    world: World
    report: TurnReport
    eliminated: set[str] = field(default_factory=set)
    _queue: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    _events: list[Event] = field(default_factory=list)
    _counts: Counter[str] = field(default_factory=Counter)
    _inserted: Counter[type[Model]] = field(default_factory=Counter)
    _analysed: Counter[type[Model]] = field(default_factory=Counter)

    @property
    def number(self) -> int:
        return self.world.turn_number

    @property
    def event_count(self) -> int:
        return self._counts.total()

    def take_queue(self) -> None:
        """Note which requests wait now. On PostgreSQL, one that comes later stays for the next turn."""
        for key, kind in bulk.iterate("SELECT id, kind FROM rongeurs_queuedrequest WHERE world_id = %s", self.world.pk):
            self._queue[kind].append(key)

    def iterate_requests(self, *kinds: RequestKind) -> Iterator[Request]:
        """Yield this turn's requests of these kinds, in arrival order."""
        for ids in bulk.split(sorted(key for kind in kinds for key in self._queue[kind])):
            condition, array = bulk.match_any("id", ids)
            rows = bulk.select(f"SELECT id, {', '.join(COLUMNS)} FROM rongeurs_queuedrequest WHERE {condition}", array)
            yield from (to_request(*row[1:]) for row in rows)

    def record(self, events: Iterable[Event]) -> None:
        for batch in bulk.split(events):
            self._events += batch
            self._counts.update(event.kind.value for event in batch)
            if bulk.fills_batch(len(self._events)):
                if self.report.pk is None:
                    self.report.save(force_insert=True)
                self._store_events()

    def finish(self) -> None:
        """Delete the requests that were taken, and store the report with its last events."""
        bulk.delete(QueuedRequest, "id", list(chain(*self._queue.values())))
        self.report.counts, self.report.census = dict(self._counts), self.world.census
        self.report.played = timezone.now()
        self.report.save(force_insert=self.report.pk is None)
        self._store_events()

    def _store_events(self) -> None:
        rows = [
            (self.report.pk, str(kind), name, other, str(reason), _encode_details(*details.items()))
            for kind, name, other, reason, details in self._events
        ]
        bulk.insert(TurnEvent, ("report", "kind", "name", "other", "reason", "details"), rows)
        self._events = []

    def insert(self, model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        """Insert rows that later statements will look for. The statistics follow each fourfold growth."""
        for batch in bulk.split(rows):
            bulk.insert(model, fields, batch)
            self._inserted[model] += len(batch)
            if self._inserted[model] >= 4 * self._analysed[model]:
                self._analysed[model] = self._inserted[model]
                bulk.refresh_statistics(model, self._inserted[model])

    def load_where(self, condition: str, *parameters: int | str) -> dict[int, Rodent]:
        """Load the characters of this world that meet an SQL condition."""
        return _load_troupe(f"world_id = %s AND {condition}", self.world.pk, *parameters)

    def load_by_names(self, names: Iterable[str]) -> dict[int, Rodent]:
        return self.load_where(*bulk.match_any("name", list(names), "text"))


@lru_cache(maxsize=4096)
def _encode_details(*details: tuple[str, object]) -> str:
    """Encode an event's details as JSON. The result is cached, since a turn repeats the same few details."""
    return json.dumps(dict(details), separators=(",", ":"))


def load_by_ids(ids: Iterable[int | None]) -> dict[int, Rodent]:
    troupe: dict[int, Rodent] = {}
    for batch in bulk.split(sorted({each for each in ids if each is not None})):
        troupe |= _load_troupe(*bulk.match_any("id", batch))
    return troupe


def _load_troupe(condition: str, *parameters: int | str) -> dict[int, Rodent]:
    columns = ", ".join(_FOLLOWERS if name == "followers" else name for name in Rodent._fields)
    rows = bulk.select(f"SELECT id, {columns} FROM rongeurs_character WHERE {condition}", *parameters)
    return {rodent.id: rodent for rodent in (Rodent._make(row[1:]) for row in rows)}


def save_troupe(before: Troupe, after: Troupe) -> None:
    """Write the fields that the rules have changed. Followers are stored with the account, not the character."""
    pairs = [(before[key], new) for key, new in after.items() if new != before[key]]
    columns = [name for name in Rodent._fields if name != "followers"]
    if changed := [name for name in columns if any(getattr(old, name) != getattr(new, name) for old, new in pairs)]:
        values = attrgetter(*changed, "id")
        bulk.update(Character, changed, [values(new) for _, new in pairs])
    followers = [(new.followers, new.id) for old, new in pairs if new.followers != old.followers]
    bulk.update(HamstagramAccount, ["followers"], followers)
