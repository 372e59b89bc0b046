"""The five actions, and the lawsuits that three of them bring."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from core.deprecation import keep_old_names
from rongeurs.rules.characters import ACTOR, AGENT, DOLLAR, ON_RATTEDIN, Rodent, Troupe, to_dollars
from rongeurs.rules.events import Event, Kind, Reason
from rongeurs.rules.requests import Action


class ActionCode(StrEnum):
    REALITY_SHOW = "RS"
    PROMOTION = "PO"
    FALSE_RUMOUR = "FR"
    SCANDAL = "SC"
    COMPLAINT = "PL"


class Penalty(NamedTuple):
    reputation: int
    turns_out_of_work: int
    followers_kept_percent: int = 100


# These actions need a target, and bring a lawsuit.
HOSTILE = (ActionCode.FALSE_RUMOUR, ActionCode.SCANDAL, ActionCode.COMPLAINT)
PENALTIES: dict[str, Penalty] = {
    ActionCode.REALITY_SHOW: Penalty(10, 2),
    ActionCode.SCANDAL: Penalty(10, 2, 60),
    ActionCode.COMPLAINT: Penalty(10, 3, 30),
}
SHOW_PAY = 50_000 * DOLLAR
SHOW_FOLLOWERS: dict[str, int] = {ACTOR: 20_000, AGENT: 8000}
RUMOUR_LOSSES = (5, 10, 15)
NEEDED_REPUTATION = 60
NEEDED_FOLLOWERS = 9000


@dataclass
class Aftermath:
    """The result of a turn's actions.

    No action's condition reads clients, movies or contacts, so the caller can end those after all actions have run.
    """

    troupe: dict[int, Rodent]
    events: list[Event] = field(default_factory=list)
    lawsuits: list[tuple[int, str]] = field(default_factory=list)
    # These characters leave their movies or lose their clients, each for the first reason that arose.
    sidelined: dict[int, Reason] = field(default_factory=dict)
    # These characters lose their RattedIn contacts.
    shunned: set[int] = field(default_factory=set)


def find_failed_condition(sender: Rodent, code: str) -> tuple[Reason, dict[str, int]] | None:
    """Return the condition that the sender fails, with its figures, or None if the action can succeed."""
    if code == ActionCode.PROMOTION and sender.followers is None:
        return Reason.NOT_ON_HAMSTAGRAM, {}
    if code in (ActionCode.PROMOTION, ActionCode.SCANDAL) and sender.reputation < NEEDED_REPUTATION:
        return Reason.LOW_REPUTATION, {"reputationScore": sender.reputation, "needed": NEEDED_REPUTATION}
    if code == ActionCode.PROMOTION and sender.followers is not None and sender.followers < NEEDED_FOLLOWERS:
        return Reason.FEW_FOLLOWERS, {"nbFollowers": sender.followers, "needed": NEEDED_FOLLOWERS}
    if code == ActionCode.COMPLAINT and sender.spread_rumour:
        return Reason.SPREAD_RUMOUR, {}
    return None


def apply_effect(rodent: Rodent, code: str, turn: int) -> Rodent:
    """Return the character after a successful action. It is the target, or the sender if the action has none."""
    if code == ActionCode.PROMOTION:
        return rodent._replace(promoted=True)
    if code == ActionCode.FALSE_RUMOUR:
        loss = RUMOUR_LOSSES[min(rodent.rumours_received, len(RUMOUR_LOSSES) - 1)]
        return rodent._replace(reputation=rodent.reputation - loss, rumours_received=rodent.rumours_received + 1)
    penalty, is_show = PENALTIES[code], code == ActionCode.REALITY_SHOW
    followers = rodent.followers
    if followers is not None:
        followers = followers * penalty.followers_kept_percent // 100 + (SHOW_FOLLOWERS[rodent.type] if is_show else 0)
    return rodent._replace(
        reputation=rodent.reputation - penalty.reputation,
        balance=rodent.balance + (SHOW_PAY if is_show else 0),
        followers=followers,
        back_on_turn=turn + penalty.turns_out_of_work,
    )


def perform(actions: Iterable[Action], troupe: Troupe, turn: int) -> Aftermath:
    """Run the posted actions in arrival order. `troupe` holds the characters that they name."""
    aftermath = Aftermath(dict(troupe))
    ids = {rodent.name: rodent.id for rodent in troupe.values()}
    senders: set[str] = set()
    targets: set[str | None] = set()
    for action in actions:
        if action.sender in senders:
            aftermath.events.append(_build_ignored_event(action, Reason.SAME_SENDER))
        elif action.target is not None and action.target in targets:
            aftermath.events.append(_build_ignored_event(action, Reason.SAME_TARGET))
        else:
            senders.add(action.sender)
            targets.add(action.target)
            _run_action(aftermath, action, ids, turn)
    return aftermath


def _run_action(aftermath: Aftermath, action: Action, ids: dict[str, int], turn: int) -> None:
    hostile = action.code in HOSTILE
    subject = action.target if hostile else action.sender
    if subject is None:
        aftermath.events.append(_build_ignored_event(action, Reason.NO_TARGET))
        return
    if absent := [name for name in (action.sender, subject) if name not in ids]:
        aftermath.events.append(_build_ignored_event(action, Reason.NOT_IN_PLAY, who=absent[0]))
        return
    other, code = subject if hostile else "", {"actionCode": action.code}
    if failure := find_failed_condition(aftermath.troupe[ids[action.sender]], action.code):
        aftermath.events.append(Event(Kind.ACTION_FAILED, action.sender, other, failure[0], code | failure[1]))
    else:
        changes = _apply_action(aftermath, ids[subject], action.code, turn)
        aftermath.events.append(Event(Kind.ACTION_TAKEN, action.sender, other, "", code | changes))
    if hostile:
        _sue(aftermath, ids[action.sender], action.code)
        aftermath.events.append(Event(Kind.SUED, action.sender, other, "", code))


def _apply_action(aftermath: Aftermath, subject: int, code: str, turn: int) -> dict[str, int | float]:
    before = aftermath.troupe[subject]
    after = aftermath.troupe[subject] = apply_effect(before, code, turn)
    if code in PENALTIES and after.type in (ACTOR, AGENT):  # A lawyer who is out of work keeps its client.
        aftermath.sidelined.setdefault(subject, Reason.OUT_OF_WORK)
    if code == ActionCode.COMPLAINT:
        aftermath.shunned.add(subject)
    changes = {
        "amount": to_dollars(after.balance - before.balance),
        "reputationChange": after.reputation - before.reputation,
        "followerChange": (after.followers or 0) - (before.followers or 0),
        "backOnTurn": after.back_on_turn if code in PENALTIES else 0,
        "losesContacts": code == ActionCode.COMPLAINT and after.type in ON_RATTEDIN,
    }
    return {name: change for name, change in changes.items() if change}


def _sue(aftermath: Aftermath, sender_id: int, code: str) -> None:
    sender = aftermath.troupe[sender_id]
    aftermath.troupe[sender_id] = sender._replace(
        lawsuit_count=sender.lawsuit_count + 1, spread_rumour=sender.spread_rumour or code == ActionCode.FALSE_RUMOUR
    )
    aftermath.lawsuits.append((sender_id, code))
    aftermath.sidelined.setdefault(sender_id, Reason.SUED)


def _build_ignored_event(action: Action, reason: Reason, **details: str) -> Event:
    return Event(Kind.ACTION_IGNORED, action.sender, action.target or "", reason, {"actionCode": action.code} | details)


keep_old_names(__name__, affected="apply_effect", obstacle="find_failed_condition", Blow="Penalty", BLOWS="PENALTIES")
