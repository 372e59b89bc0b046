"""The five actions, and the lawsuits that three of them bring."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rongeurs.rules.characters import ACTOR, AGENT, DOLLAR, Rodent, Troupe, dollars
from rongeurs.rules.events import Event, Kind, Reason
from rongeurs.rules.requests import Action


class ActionCode(StrEnum):
    REALITY_SHOW = "RS"
    PROMOTION = "PO"
    FALSE_RUMOUR = "FR"
    SCANDAL = "SC"
    COMPLAINT = "PL"


class Blow(NamedTuple):
    reputation: int
    turns_out_of_work: int
    followers_kept_percent: int = 100


# These need a target, and bring a lawsuit.
HOSTILE = (ActionCode.FALSE_RUMOUR, ActionCode.SCANDAL, ActionCode.COMPLAINT)
BLOWS: dict[str, Blow] = {
    ActionCode.REALITY_SHOW: Blow(10, 2),
    ActionCode.SCANDAL: Blow(10, 2, 60),
    ActionCode.COMPLAINT: Blow(10, 3, 30),
}
SHOW_PAY = 50_000 * DOLLAR
SHOW_FOLLOWERS: dict[str, int] = {ACTOR: 20_000, AGENT: 8000}
RUMOUR_LOSSES = (5, 10, 15)
NEEDED_REPUTATION = 60
NEEDED_FOLLOWERS = 9000


@dataclass
class Aftermath:
    """No action's condition reads clients, movies or contacts, so those can be undone once all actions have run."""

    troupe: dict[int, Rodent]
    events: list[Event] = field(default_factory=list)
    lawsuits: list[tuple[int, str]] = field(default_factory=list)
    # Who leaves its movies or loses its clients, with the first reason.
    sidelined: dict[int, Reason] = field(default_factory=dict)
    # Who loses its RattedIn contacts.
    shunned: set[int] = field(default_factory=set)


def obstacle(sender: Rodent, code: str) -> tuple[Reason, dict[str, int]] | None:
    """The condition that the sender fails, with its figures."""
    if code == ActionCode.PROMOTION and sender.followers is None:
        return Reason.NOT_ON_HAMSTAGRAM, {}
    if code in (ActionCode.PROMOTION, ActionCode.SCANDAL) and sender.reputation < NEEDED_REPUTATION:
        return Reason.LOW_REPUTATION, {"reputationScore": sender.reputation, "needed": NEEDED_REPUTATION}
    if code == ActionCode.PROMOTION and sender.followers is not None and sender.followers < NEEDED_FOLLOWERS:
        return Reason.FEW_FOLLOWERS, {"nbFollowers": sender.followers, "needed": NEEDED_FOLLOWERS}
    if code == ActionCode.COMPLAINT and sender.spread_rumour:
        return Reason.SPREAD_RUMOUR, {}
    return None


def affected(rodent: Rodent, code: str, turn: int) -> Rodent:
    """What an action that succeeds makes of its target, or of its sender if it needs no target."""
    if code == ActionCode.PROMOTION:
        return rodent._replace(promoted=True)
    if code == ActionCode.FALSE_RUMOUR:
        loss = RUMOUR_LOSSES[min(rodent.rumours_received, len(RUMOUR_LOSSES) - 1)]
        return rodent._replace(reputation=rodent.reputation - loss, rumours_received=rodent.rumours_received + 1)
    blow, show = BLOWS[code], code == ActionCode.REALITY_SHOW
    followers = rodent.followers
    if followers is not None:
        followers = followers * blow.followers_kept_percent // 100 + (SHOW_FOLLOWERS[rodent.type] if show else 0)
    return rodent._replace(
        reputation=rodent.reputation - blow.reputation,
        balance=rodent.balance + (SHOW_PAY if show else 0),
        followers=followers,
        back_on_turn=turn + blow.turns_out_of_work,
    )


def perform(actions: Iterable[Action], troupe: Troupe, turn: int) -> Aftermath:
    """Run the posted actions in arrival order. `troupe` holds those whom they name."""
    aftermath = Aftermath(dict(troupe))
    ids = {rodent.name: rodent.id for rodent in troupe.values()}
    senders: set[str] = set()
    targets: set[str | None] = set()
    for action in actions:
        if action.sender in senders:
            aftermath.events.append(_ignored(action, Reason.SAME_SENDER))
        elif action.target is not None and action.target in targets:
            aftermath.events.append(_ignored(action, Reason.SAME_TARGET))
        else:
            senders.add(action.sender)
            targets.add(action.target)
            _run(aftermath, action, ids, turn)
    return aftermath


def _run(aftermath: Aftermath, action: Action, ids: dict[str, int], turn: int) -> None:
    hostile = action.code in HOSTILE
    subject = action.target if hostile else action.sender
    if subject is None:
        aftermath.events.append(_ignored(action, Reason.NO_TARGET))
        return
    if absent := [name for name in (action.sender, subject) if name not in ids]:
        aftermath.events.append(_ignored(action, Reason.NOT_IN_PLAY, who=absent[0]))
        return
    other, code = subject if hostile else "", {"actionCode": action.code}
    if failure := obstacle(aftermath.troupe[ids[action.sender]], action.code):
        aftermath.events.append(Event(Kind.ACTION_FAILED, action.sender, other, failure[0], code | failure[1]))
    else:
        changes = _apply(aftermath, ids[subject], action.code, turn)
        aftermath.events.append(Event(Kind.ACTION_TAKEN, action.sender, other, "", code | changes))
    if hostile:
        _sue(aftermath, ids[action.sender], action.code)
        aftermath.events.append(Event(Kind.SUED, action.sender, other, "", code))


def _apply(aftermath: Aftermath, subject: int, code: str, turn: int) -> dict[str, int | float]:
    before = aftermath.troupe[subject]
    after = aftermath.troupe[subject] = affected(before, code, turn)
    if code in BLOWS and after.type in (ACTOR, AGENT):  # a lawyer who is out of work keeps its client
        aftermath.sidelined.setdefault(subject, Reason.OUT_OF_WORK)
    if code == ActionCode.COMPLAINT:
        aftermath.shunned.add(subject)
    changes = {
        "amount": dollars(after.balance - before.balance),
        "reputationChange": after.reputation - before.reputation,
        "followerChange": (after.followers or 0) - (before.followers or 0),
        "backOnTurn": after.back_on_turn if code in BLOWS else 0,
    }
    return {name: change for name, change in changes.items() if change}


def _sue(aftermath: Aftermath, sender_id: int, code: str) -> None:
    sender = aftermath.troupe[sender_id]
    aftermath.troupe[sender_id] = sender._replace(
        lawsuit_count=sender.lawsuit_count + 1, spread_rumour=sender.spread_rumour or code == ActionCode.FALSE_RUMOUR
    )
    aftermath.lawsuits.append((sender_id, code))
    aftermath.sidelined.setdefault(sender_id, Reason.SUED)


def _ignored(action: Action, reason: Reason, **details: str) -> Event:
    return Event(Kind.ACTION_IGNORED, action.sender, action.target or "", reason, {"actionCode": action.code} | details)
