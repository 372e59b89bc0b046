"""The limits on what someone may keep. They count the rows themselves, so a deletion makes room at once."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Model, QuerySet

from core.plain.errors import TooMany
from core.plain.phrases import Phrase

# Waiting makes no room, so this only keeps a client that retries by itself from doing so in a loop.
_RETRY_SECONDS = 3600


@dataclass(frozen=True)
class Quota:
    name: str
    """This is its key in the setting `LUDOTHEQUE_MAX`."""
    sentence: Phrase
    """It shows the limit as `{most}`."""
    measure: Callable[[QuerySet[Any]], int] = QuerySet.count
    """Given a holder's rows, return how much of the quota they take."""
    unit: int = 1
    holders: tuple[str, ...] = ("owner_id", "team_id")
    """The first of these fields that a row has set names its holder. A row that has none is counted alone."""
    estimate: Callable[[QuerySet[Any]], int] | None = None
    """This is quicker than `measure` and never less, so that a holder who is far from the limit is not measured."""

    @property
    def applies(self) -> bool:
        return settings.LUDOTHEQUE_ACCESS == "protected" and settings.LUDOTHEQUE_MAX[self.name] is not None

    def require_room(self, row: Model, adding: int = 1, *, lock: bool = True) -> None:
        """Refuse unless the holder of a new or stored row may keep more. Call this in the transaction that adds it."""
        if not self.has_room(row, adding, lock=lock):
            limit = self.sentence.fill(most=settings.LUDOTHEQUE_MAX[self.name])
            phrase = Phrase("{limit} The host sets this with LUDOTHEQUE_MAX_{name}.", limit=limit, name=self.name)
            raise TooMany("QUOTA_EXCEEDED", phrase, _RETRY_SECONDS)

    def has_room(self, row: Model, adding: int = 1, *, lock: bool = True) -> bool:
        most = settings.LUDOTHEQUE_MAX[self.name]
        if most is None or not self.applies:
            return True
        field = next((each for each in (*self.holders, "pk") if getattr(row, each, None)), None)
        if field is None:
            return True
        holder = getattr(row, field)
        if lock and connection.vendor == "postgresql":
            # No row exists yet that two additions could both lock.
            with connection.cursor() as cursor:
                key = zlib.crc32(f"{self.name} {field}".encode()) >> 1
                cursor.execute("SELECT pg_advisory_xact_lock(%s::bigint)", [key << 32 | holder % 2**32])
        rows, room = type(row)._default_manager.filter(**{field: holder}), most * self.unit - adding
        return any(count(rows) <= room for count in (self.estimate, self.measure) if count)
