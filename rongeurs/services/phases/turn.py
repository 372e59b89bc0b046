"""What the phases of one turn share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter

from rongeurs import bulk
from rongeurs.models import Character, HamstagramAccount, World
from rongeurs.rules.characters import Rodent, Troupe
from rongeurs.rules.events import Event
from rongeurs.rules.requests import Request


@dataclass
class Turn:
    world: World
    queue: list[Request]
    events: list[Event] = field(default_factory=list)
    eliminated: set[str] = field(default_factory=set)

    @property
    def number(self) -> int:
        return self.world.turn_number

    def load_by_names(self, names: Iterable[str]) -> dict[int, Rodent]:
        return self.world.characters.filter(bulk.InArray("name", names)).load_troupe()


def load_by_ids(ids: Iterable[int | None]) -> dict[int, Rodent]:
    wanted = {each for each in ids if each is not None}
    return Character.objects.filter(bulk.InArray("id", sorted(wanted))).load_troupe() if wanted else {}


def save_troupe(before: Troupe, after: Troupe) -> None:
    """Write the fields that the rules have changed. Followers are stored with the account, not the character."""
    pairs = [(before[key], new) for key, new in after.items() if new != before[key]]
    columns = [name for name in Rodent._fields if name != "followers"]
    if changed := [name for name in columns if any(getattr(old, name) != getattr(new, name) for old, new in pairs)]:
        values = attrgetter(*changed, "id")
        bulk.update(Character, changed, [values(new) for _, new in pairs])
    followers = [(new.followers, new.id) for old, new in pairs if new.followers != old.followers]
    bulk.update(HamstagramAccount, ["followers"], followers)
