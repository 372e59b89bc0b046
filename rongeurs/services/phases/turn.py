"""What the phases of one turn share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter

from rongeurs import bulk
from rongeurs.models import Character, HamstagramAccount, World
from rongeurs.rules.characters import Rodent, Troupe
from rongeurs.rules.events import Event
from rongeurs.rules.requests import Request

AVAILABLE = "back_on_turn <= %s AND lawsuit_count = 0"  # Its parameter is the number of the turn.
# Unlike a join, the subquery has no slow plan.
_FOLLOWERS = "(SELECT followers FROM rongeurs_hamstagramaccount WHERE character_id = id)"


@dataclass
class Turn:
    world: World
    queue: list[Request]
    events: list[Event] = field(default_factory=list)
    eliminated: set[str] = field(default_factory=set)

    @property
    def number(self) -> int:
        return self.world.turn_number

    def load_where(self, condition: str, *parameters: int | str) -> dict[int, Rodent]:
        """Load the characters of this world that meet an SQL condition."""
        return _load_troupe(f"world_id = %s AND {condition}", self.world.pk, *parameters)

    def load_by_names(self, names: Iterable[str]) -> dict[int, Rodent]:
        return self.load_where(*bulk.match_any("name", list(names), "text"))


def load_by_ids(ids: Iterable[int | None]) -> dict[int, Rodent]:
    wanted = {each for each in ids if each is not None}
    return _load_troupe(*bulk.match_any("id", sorted(wanted))) if wanted else {}


def _load_troupe(condition: str, *parameters: int | str) -> dict[int, Rodent]:
    columns = ", ".join(_FOLLOWERS if name == "followers" else name for name in Rodent._fields)
    rows = bulk.select(f"SELECT id, {columns} FROM rongeurs_character WHERE {condition}", *parameters)
    return {row[0]: Rodent._make(row[1:]) for row in rows}


def save_troupe(before: Troupe, after: Troupe) -> None:
    """Write the fields that the rules have changed. Followers are stored with the account, not the character."""
    pairs = [(before[key], new) for key, new in after.items() if new != before[key]]
    columns = [name for name in Rodent._fields if name != "followers"]
    if changed := [name for name in columns if any(getattr(old, name) != getattr(new, name) for old, new in pairs)]:
        values = attrgetter(*changed, "id")
        bulk.update(Character, changed, [values(new) for _, new in pairs])
    followers = [(new.followers, new.id) for old, new in pairs if new.followers != old.followers]
    bulk.update(HamstagramAccount, ["followers"], followers)
