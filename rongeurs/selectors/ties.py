"""Who represents, knows and defends whom, among few enough characters to draw."""

from typing import Literal, NamedTuple

from rongeurs.models import Character, RattedInContact, World
from rongeurs.rules.characters import AGENT
from rongeurs.selectors import cast
from rongeurs.selectors.characters import actors_of, contacts_of

# A world of this size is drawn whole. Surroundings show this many clients, and as many contacts.
WHOLE_WORLD = 40
NEIGHBOURS = 10


class Tie(NamedTuple):
    kind: Literal["represents", "knows", "defends"]
    one: int
    other: int


class Circle(NamedTuple):
    members: list[Character]
    ties: list[Tie]
    centre: Character | None = None
    # Whether some clients or contacts are left out.
    partial: bool = False


def of_world(world: World) -> Circle:
    """Everybody or, in a large world, the surroundings of the longest-serving agent."""
    by_entry = world.characters.order_by("id")
    if world.population <= WHOLE_WORLD:
        return _circle(world, set(by_entry.values_list("id", flat=True)))
    return around(world, (by_entry.filter(type=AGENT) if world.chinchillas else by_entry)[0])


def around(world: World, centre: Character) -> Circle:
    """An actor's surroundings are its agent's, since that is where it finds a lawyer."""
    hub = centre.agent or centre
    ids = {centre.pk, hub.pk, *filter(None, [centre.lawyer_id]), *centre.clients.values_list("id", flat=True)}
    lists = [list(each.values_list("id", flat=True)[: NEIGHBOURS + 1]) for each in (actors_of(hub), contacts_of(hub))]
    ids.update(*(each[:NEIGHBOURS] for each in lists))
    partial = any(not ids.issuperset(each) for each in lists)
    return _circle(world, ids)._replace(centre=centre, partial=partial)


def _circle(world: World, ids: set[int]) -> Circle:
    members = cast.members(world, sorted(ids))
    contacts = RattedInContact.objects.filter(senior__in=ids, junior__in=ids).values_list("senior", "junior")
    ties = [Tie("knows", *pair) for pair in sorted(contacts)]
    ties += [Tie("represents", each.agent_id, each.pk) for each in members if each.agent_id and each.agent_id in ids]
    ties += [Tie("defends", each.lawyer_id, each.pk) for each in members if each.lawyer_id and each.lawyer_id in ids]
    return Circle(members, ties)
