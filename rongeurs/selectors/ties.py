"""Who represents, knows and defends whom, among few enough characters to draw."""

from typing import Literal, NamedTuple

from core.deprecation import keep_old_names
from rongeurs.models import Character, RattedInContact, World
from rongeurs.rules.characters import AGENT
from rongeurs.selectors import cast
from rongeurs.selectors.characters import list_actors, list_contacts

# A world of up to this size is drawn whole.
MAX_DRAWN_POPULATION = 40
# The graph around a character shows this many clients, and as many contacts.
MAX_NEIGHBOURS = 10


class Tie(NamedTuple):
    kind: Literal["represents", "knows", "defends"]
    one: int
    other: int


class TieGraph(NamedTuple):
    members: list[Character]
    ties: list[Tie]
    centre: Character | None = None
    # This is true if some clients or contacts are left out.
    partial: bool = False


def build_world_graph(world: World) -> TieGraph:
    """Build the graph of everybody or, in a large world, the graph around the longest-serving agent."""
    by_entry = world.characters.order_by("id")
    if world.population <= MAX_DRAWN_POPULATION:
        return _build_graph(world, set(by_entry.values_list("id", flat=True)))
    return build_graph_around(world, (by_entry.filter(type=AGENT) if world.chinchillas else by_entry)[0])


def build_graph_around(world: World, centre: Character) -> TieGraph:
    """Build the graph around a character. An actor gets its agent's ties, since that is where it finds a lawyer."""
    hub = centre.agent or centre
    ids = {centre.pk, hub.pk, *filter(None, [centre.lawyer_id]), *centre.clients.values_list("id", flat=True)}
    lists = [
        list(each.values_list("id", flat=True)[: MAX_NEIGHBOURS + 1]) for each in (list_actors(hub), list_contacts(hub))
    ]
    ids.update(*(each[:MAX_NEIGHBOURS] for each in lists))
    partial = any(not ids.issuperset(each) for each in lists)
    return _build_graph(world, ids)._replace(centre=centre, partial=partial)


def _build_graph(world: World, ids: set[int]) -> TieGraph:
    members = cast.load_characters(world, sorted(ids))
    contacts = RattedInContact.objects.filter(senior__in=ids, junior__in=ids).values_list("senior", "junior")
    ties = [Tie("knows", *pair) for pair in sorted(contacts)]
    ties += [Tie("represents", each.agent_id, each.pk) for each in members if each.agent_id and each.agent_id in ids]
    ties += [Tie("defends", each.lawyer_id, each.pk) for each in members if each.lawyer_id and each.lawyer_id in ids]
    return TieGraph(members, ties)


keep_old_names(
    __name__,
    Circle="TieGraph",
    of_world="build_world_graph",
    around="build_graph_around",
    WHOLE_WORLD="MAX_DRAWN_POPULATION",
    NEIGHBOURS="MAX_NEIGHBOURS",
)
