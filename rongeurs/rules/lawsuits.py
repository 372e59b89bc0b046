"""Hiring lawyers, and settling lawsuits."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from core.deprecation import keep_old_names
from rongeurs.rules.characters import ACTOR, Rodent, Troupe
from rongeurs.rules.events import Event, Kind, Reason


class Case(NamedTuple):
    id: int
    character_id: int
    turn_number: int
    action_code: str


def settle(cases: Iterable[Case], troupe: Troupe) -> tuple[list[Case], dict[int, Rodent], list[Event]]:
    """Settle the oldest case of each client. `cases` are in filing order; `troupe` holds clients and lawyers."""
    oldest: dict[int, Case] = {}
    for case in cases:
        oldest.setdefault(case.character_id, case)
    settled, after, events = [], dict(troupe), []
    for client in troupe.values():
        if client.lawyer_id is None:
            continue
        case, lawyer, left = oldest[client.id], troupe[client.lawyer_id], client.lawsuit_count - 1
        settled.append(case)
        after[client.id] = client._replace(lawsuit_count=left, lawyer_id=lawyer.id if left else None)
        details = {"actionCode": case.action_code, "filedOnTurn": case.turn_number}
        events.append(Event(Kind.LAWSUIT_SETTLED, client.name, lawyer.name, "", details))
        if not left:
            events.append(Event(Kind.LAWYER_RELEASED, client.name, lawyer.name))
    return settled, after, events


def get_network_id(client: Rodent) -> int | None:
    """Return the id of the character among whose contacts a client looks for a lawyer."""
    return client.agent_id if client.type == ACTOR else client.id


def hire(clients: Troupe, free: Troupe, contacts: Iterable[tuple[int, int]]) -> tuple[dict[int, Rodent], list[Event]]:
    """Give each client the best lawyer in its network, starting with the poorest client.

    `free` holds the available lawyers without a client. A contact is a pair of ids, in either order.
    """
    lawyers_by_contact: dict[int | None, list[Rodent]] = defaultdict(list)
    for pair in contacts:
        for one, other in (pair, pair[::-1]):
            if other in free:
                lawyers_by_contact[one].append(free[other])
    for lawyers in lawyers_by_contact.values():
        lawyers.sort(key=lambda lawyer: (-lawyer.reputation, lawyer.name), reverse=True)  # The best one comes last.

    after, events, hired = dict(clients), [], set()
    for client in sorted(clients.values(), key=lambda client: (client.balance, client.id)):
        lawyers = lawyers_by_contact[get_network_id(client)]
        while lawyers and lawyers[-1].id in hired:
            lawyers.pop()
        if lawyers:
            hired.add(lawyers[-1].id)
            after[client.id] = client._replace(lawyer_id=lawyers[-1].id)
            events.append(Event(Kind.LAWYER_HIRED, client.name, lawyers[-1].name))
        else:
            reason = Reason.NO_AGENT if get_network_id(client) is None else Reason.NONE_FREE
            events.append(Event(Kind.NO_LAWYER, client.name, "", reason))
    return after, events


keep_old_names(__name__, network="get_network_id")
