"""What clients pay their agents and lawyers."""

from collections.abc import Iterable

from rongeurs.rules.characters import DOLLAR, Rodent, Troupe, dollars
from rongeurs.rules.events import Event, Kind, Reason


def collect(troupe: Troupe, debts: Iterable[tuple[int, int]], reason: Reason) -> tuple[dict[int, Rodent], list[Event]]:
    """In each pair of ids, the first pays the second its salary, or what it has."""
    after, events = dict(troupe), []
    for client_id, payee_id in debts:
        client, payee = after[client_id], after[payee_id]
        paid = min(payee.salary * DOLLAR, client.balance)
        after[client_id], after[payee_id] = client.credited(-paid), payee.credited(paid)
        amounts = {"amount": dollars(paid), "owed": payee.salary}
        events.append(Event(Kind.FEE_PAID, client.name, payee.name, reason, amounts))
    return after, events
