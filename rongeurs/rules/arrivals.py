"""The queue's additions and contact requests, in arrival order."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from rongeurs.rules.characters import AGENT, ON_RATTEDIN, STARTING_REPUTATION, Rodent
from rongeurs.rules.events import Event, Kind, Reason
from rongeurs.rules.requests import Addition, ContactRequest


class Arrivals(NamedTuple):
    entrants: list[Addition]
    contacts: list[ContactRequest]
    events: list[Event]


class _Profile(NamedTuple):
    type: str
    reputation: int


def admit(
    requests: Iterable[Addition | ContactRequest],
    in_play: Iterable[Rodent],
    contacts: Iterable[tuple[str, str]],
    eliminated: Container[str],
) -> Arrivals:
    """Decide who enters and which contacts are made.

    `in_play` and `contacts` need only cover the characters that the requests name.
    """
    profiles = {rodent.name: _Profile(rodent.type, rodent.reputation) for rodent in in_play}
    linked = {frozenset(pair) for pair in contacts}
    arrivals = Arrivals([], [], [])
    for request in requests:
        if isinstance(request, ContactRequest):
            event = _decide_contact_request(request, profiles, linked, eliminated)
            if event.kind is Kind.CONTACT_MADE:
                linked.add(frozenset(request))
                arrivals.contacts.append(request)
        elif request.name in profiles:
            event = Event(Kind.ADDITION_IGNORED, request.name, "", Reason.NAME_TAKEN, {"type": request.type})
        else:
            profiles[request.name] = _Profile(request.type, STARTING_REPUTATION)
            arrivals.entrants.append(request)
            event = Event(Kind.ENTERED, request.name, "", "", {"type": request.type, "salary": request.salary})
        arrivals.events.append(event)
    return arrivals


def _decide_contact_request(
    request: ContactRequest, profiles: Mapping[str, _Profile], linked: set[frozenset[str]], eliminated: Container[str]
) -> Event:
    for name in request:
        if name in eliminated:
            return Event(Kind.CONTACT_IGNORED, *request, Reason.ELIMINATED, {"who": name})
        if name not in profiles:
            return Event(Kind.CONTACT_IGNORED, *request, Reason.NOT_IN_PLAY, {"who": name})
        if profiles[name].type not in ON_RATTEDIN:
            return Event(Kind.CONTACT_IGNORED, *request, Reason.NOT_ON_RATTEDIN, {"who": name})
    if request.sender == request.receiver:
        return Event(Kind.CONTACT_IGNORED, *request, Reason.SAME_CHARACTER)
    if frozenset(request) in linked:
        return Event(Kind.CONTACT_IGNORED, *request, Reason.ALREADY_CONTACTS)
    sender, receiver = profiles[request.sender], profiles[request.receiver]
    if receiver.type == AGENT and sender.reputation < receiver.reputation:
        scores = {"reputationScore": sender.reputation, "needed": receiver.reputation}
        return Event(Kind.CONTACT_REFUSED, *request, Reason.LOW_REPUTATION, scores)
    return Event(Kind.CONTACT_MADE, *request)
