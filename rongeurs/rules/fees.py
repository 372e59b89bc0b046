"""What clients pay their agents and lawyers."""

from collections.abc import Iterable

from rongeurs.rules.characters import DOLLAR, Rodent, Troupe, to_dollars
from rongeurs.rules.events import Event, Kind, Reason


def collect(troupe: Troupe, debts: Iterable[tuple[int, int]], reason: Reason) -> tuple[dict[int, Rodent], list[Event]]:
    """Make each client pay its payee's salary, or all that it has. A debt is a client's id and a payee's id."""
    after, events = dict(troupe), []
    for client_id, payee_id in debts:
        client, payee = after[client_id], after[payee_id]
        paid = min(payee.salary * DOLLAR, client.balance)
        after[client_id], after[payee_id] = client.add_money(-paid), payee.add_money(paid)
        amounts = {"amount": to_dollars(paid), "owed": payee.salary}
        events.append(Event(Kind.FEE_PAID, client.name, payee.name, reason, amounts))
    return after, events
