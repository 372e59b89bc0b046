"""The lock and the checks that every change of a map begins with."""

from core.accounts.callers import Caller
from core.plain.errors import Stale
from core.plain.phrases import Phrase
from core.plain.versions import Versions
from mapeditor.models import Map, MapQuerySet

# Pass this as `expected` to require that the map is not stored yet.
UNSTORED: Versions = frozenset()


def lock_maps() -> MapQuerySet:
    return Map.objects.select_for_update().defer("picture")


def require_owner_and_version(caller: Caller, stored: Map | None, expected: Versions | None) -> None:
    if stored:
        stored.require_manager(caller)
    if expected is None or (expected == UNSTORED and stored is None):
        return
    if stored is None:
        raise Stale("STALE_VERSION", Phrase("The map that this was meant to replace is not stored."))
    stored.require_version(expected)
