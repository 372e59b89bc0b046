"""Where the picture of a `TieGraph` puts each character.

Actors are on the left, facing their agents, and lawyers are on the right.
`x` is a percentage and `y` is in pixels, so that faces and names keep their size on a phone.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from rongeurs.models import Character
from rongeurs.rules.characters import ACTOR, AGENT, LAWYER
from rongeurs.selectors.ties import Tie, TieGraph

COLUMNS: dict[str, int] = {ACTOR: 29, AGENT: 51, LAWYER: 73}
# An agent's name is under its face, so it needs more room than a row.
ROW, AGENT_ROW, GAP = 42, 68, 10


class Node(NamedTuple):
    character: Character
    x: int
    y: int


class Edge(NamedTuple):
    tie: Tie
    path: str


class Picture(NamedTuple):
    graph: TieGraph
    height: int
    nodes: list[Node]
    edges: list[Edge]


def draw(graph: TieGraph) -> Picture:
    rows, height = _place_agents_and_actors(graph.members)
    lawyers = [each for each in graph.members if each.type == LAWYER]
    height = max(height, len(lawyers) * (ROW + GAP))
    # Each lawyer sits near those it is tied to, which keeps edges from crossing.
    tied_rows = defaultdict(list)
    for tie in graph.ties:
        for one, other in ((tie.one, tie.other), (tie.other, tie.one)):
            if other in rows:
                tied_rows[one].append(rows[other])
    lawyers.sort(key=lambda lawyer: fmean(tied_rows[lawyer.pk] or [height]))
    rows |= {lawyer.pk: round((place + 0.5) * height / len(lawyers)) for place, lawyer in enumerate(lawyers)}
    nodes = {each.pk: Node(each, COLUMNS[each.type], rows[each.pk]) for each in graph.members}
    edges = [Edge(tie, _build_path(nodes[tie.one], nodes[tie.other])) for tie in graph.ties]
    return Picture(graph, height, sorted(nodes.values(), key=lambda node: (node.x, node.y)), edges)


def _place_agents_and_actors(members: Sequence[Character]) -> tuple[dict[int, int], int]:
    """Return the row of each agent and actor, and the height that they take. Actors without an agent come last."""
    agents = [each.pk for each in members if each.type == AGENT]
    clients = defaultdict(list)
    for actor in (each for each in members if each.type == ACTOR):
        clients[actor.agent_id if actor.agent_id in agents else None].append(actor.pk)
    rows: dict[int, int] = {}
    top = 0
    for agent in (*agents, None):
        actors = clients[agent]
        height = max(len(actors) * ROW, AGENT_ROW if agent else 0)
        middle = top + height // 2
        rows |= {actor: middle + (2 * place + 1 - len(actors)) * ROW // 2 for place, actor in enumerate(actors)}
        if agent:
            rows[agent] = middle
        top += height + GAP
    return rows, top


def _build_path(start: Node, end: Node) -> str:
    """Return the SVG path of an edge. Within one column it bows towards the middle, the more the further it goes."""
    bend = (start.x + end.x) // 2
    if start.x == end.x:
        bow = min(8 + abs(start.y - end.y) // 50, 16)
        bend += bow if start.character.type == AGENT else -bow
    return f"M{start.x} {start.y}C{bend} {start.y} {bend} {end.y} {end.x} {end.y}"
