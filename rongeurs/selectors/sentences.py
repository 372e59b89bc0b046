"""Events and queued requests as sentences, in the reader's language."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.deprecation import keep_old_names
from rongeurs.models import TurnEvent
from rongeurs.models.labels import ACTION_LABELS, TYPE_LABELS
from rongeurs.rules.actions import ActionCode
from rongeurs.rules.events import Kind, Reason
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal, Request

# A sentence says what happened, then why: "Bob signed with Alice: the only offer."
_EVENT_TEXTS: dict[str, StrOrPromise] = {
    Kind.ENTERED: _("{name} entered the game ({type}, salary {salary})"),
    Kind.ADDITION_IGNORED: _("A second {name} was turned away"),
    Kind.ELIMINATED: _("{name} was eliminated"),
    Kind.SIGNED: _("{name} signed with {other}"),
    Kind.AGENT_LOST: _("{name} is no longer represented by {other}"),
    Kind.CONTACT_MADE: _("{other} accepted {name} as a contact"),
    Kind.CONTACT_REFUSED: _("{other} refused {name}"),
    Kind.CONTACT_IGNORED: _("The contact request from {name} to {other} was ignored"),
    Kind.MOVIE_ENTERED: _("“{name}” went into production (type {type})"),
    Kind.MOVIE_IGNORED: _("The movie “{name}” was turned down"),
    Kind.AUDITIONS: _("“{name}” opened auditions (candidates: {candidates})"),
    Kind.CAST: _("{name} was cast in “{other}”"),
    Kind.MOVIE_LEFT: _("{name} left “{other}”"),
    Kind.RELEASED: _("“{name}” finished filming and is now showing"),
    Kind.PROMOTION_USED: _("The promotion of {name} doubled the box office of “{other}”"),
    Kind.BOX_OFFICE: _("“{name}” made {amount} at the box office, with a team of {nbFollowers} followers"),
    Kind.EARNED: _("{name} earned {amount} from “{other}”"),
    Kind.NO_BONUS: _("“{name}” went to the archives, with nobody left to receive its bonuses"),
    Kind.FEE_PAID: _("{name} paid {amount} to {other}"),
    Kind.ACTION_FAILED: _("The action of {name} ({actionCode}) failed"),
    Kind.ACTION_IGNORED: _("The action of {name} ({actionCode}) was ignored"),
    Kind.SUED: _("{name} faces a lawsuit ({actionCode} against {other})"),
    Kind.LAWYER_HIRED: _("{name} hired {other} as a lawyer"),
    Kind.NO_LAWYER: _("{name} found no lawyer"),
    Kind.LAWYER_LOST: _("{name} is no longer defended by {other}"),
    Kind.LAWSUIT_SETTLED: _("{other} settled the lawsuit of turn {filedOnTurn} against {name} ({actionCode})"),
    Kind.LAWYER_RELEASED: _("{name} has no lawsuit left, and released {other}"),
}
_ACTION_TEXTS: dict[str, StrOrPromise] = {
    ActionCode.REALITY_SHOW: _("{name} went on a reality show"),
    ActionCode.PROMOTION: _("{name} ran a promotion, which will double a box office"),
    ActionCode.FALSE_RUMOUR: _("{name} spread a false rumour about {other}"),
    ActionCode.SCANDAL: _("{name} exposed a scandal about {other}"),
    ActionCode.COMPLAINT: _("{name} filed a harassment complaint against {other}"),
}
_REASON_TEXTS: dict[str, StrOrPromise] = {
    Reason.NAME_TAKEN: _("that name is already in play"),
    Reason.LOW_REPUTATION: _("{name} had {reputationScore} reputation and needed {needed}"),
    Reason.FEW_FOLLOWERS: _("{name} had {nbFollowers} followers and needed {needed}"),
    Reason.ELIMINATED: _("{who} was eliminated"),
    Reason.ONLY_OFFER: _("the only offer"),
    Reason.NEAREST_INITIAL: _("{other} had the nearest initial"),
    Reason.BEST_REPUTATION: _("{other} had the best reputation among the nearest initials"),
    Reason.DRAWN: _("drawn by lot among equal offers"),
    Reason.SAME_CHARACTER: _("nobody can be their own contact"),
    Reason.NOT_IN_PLAY: _("{who} is not in play"),
    Reason.NOT_ON_RATTEDIN: _("{who} is not on RattedIn"),
    Reason.ALREADY_CONTACTS: _("they are already contacts"),
    Reason.TITLE_TAKEN: _("that title already exists"),
    Reason.ONE_MOVIE_A_TURN: _("“{other}” took this turn’s one place"),
    Reason.TOO_FEW_CANDIDATES: _("its last auditions kept fewer than two candidates"),
    Reason.BEST_VALUE: _("among the two with the most followers for their salary"),
    Reason.LOWEST_SALARY: _("among the two lowest salaries"),
    Reason.SALARY: _("an actor’s salary"),
    Reason.BONUS: _("an actor’s bonus"),
    Reason.COMMISSION: _("an agent’s bonus"),
    Reason.AGENT_FEE: _("an agent’s fee of {owed}"),
    Reason.LAWYER_FEE: _("a lawyer’s fee of {owed}"),
    Reason.SAME_SENDER: _("{name} already had an action this turn"),
    Reason.SAME_TARGET: _("{other} was already a target this turn"),
    Reason.NO_TARGET: _("it needs a target"),
    Reason.NOT_ON_HAMSTAGRAM: _("{name} is not on Hamstagram"),
    Reason.SPREAD_RUMOUR: _("{name} once spread a false rumour"),
    Reason.OUT_OF_WORK: _("{who} is out of work"),
    Reason.SUED: _("{who} faces a lawsuit"),
    Reason.NO_AGENT: _("an actor needs an agent to find one"),
    Reason.NONE_FREE: _("none is free among its contacts or, for an actor, its agent’s"),
}
# Each figure that an elimination holds gives a clause.
_SHORTFALL_TEXTS: dict[str, StrOrPromise] = {
    "reputationScore": _("reputation down to {reputationScore}"),
    "nbFollowers": _("followers down to {nbFollowers}"),
    "bankBalance": _("no money left"),
}


def format_number(value: int | Decimal) -> str:
    return number_format(value, force_grouping=True).replace("-", "−")


def format_money(dollars: float) -> str:
    amount = int(dollars) if dollars == int(dollars) else Decimal(f"{dollars:.2f}")
    return gettext("${amount}").format(amount=format_number(amount))


def describe_event(event: TurnEvent) -> str:
    who = event.name if event.kind in (Kind.MOVIE_LEFT, Kind.LAWYER_RELEASED) else event.other
    words = {"name": event.name, "other": event.other, "who": who} | _format_details(event.details)
    if event.kind == Kind.AUDITIONS and (names := event.details.get("firstCandidates")):
        words["candidates"] = _list_names(names, event.details["candidates"])
    if event.kind == Kind.ACTION_TAKEN:
        template, why = _ACTION_TEXTS[event.details["actionCode"]], _describe_effects(event)
    elif event.kind == Kind.ELIMINATED:
        clauses = (clause for figure, clause in _SHORTFALL_TEXTS.items() if figure in event.details)
        template, why = _EVENT_TEXTS[event.kind], ", ".join(clause.format(**words) for clause in clauses)
    else:
        template, why = _EVENT_TEXTS[event.kind], _REASON_TEXTS[event.reason].format(**words) if event.reason else ""
    what = template.format(**words)
    return gettext("{what}: {why}.").format(what=what, why=why) if why else f"{what}."


def _describe_effects(event: TurnEvent) -> str:
    """Say what an action did to its target, or to its sender if it has no target."""
    details, effects = event.details, []
    if amount := details.get("amount"):
        effects.append(gettext("earned {amount}").format(amount=format_money(amount)))
    if change := details.get("reputationChange"):
        effects.append(gettext("lost {count} reputation").format(count=-change))
    if change := details.get("followerChange"):
        template = gettext("gained {count} followers") if change > 0 else gettext("lost {count} followers")
        effects.append(template.format(count=format_number(abs(change))))
    if details.get("losesContacts"):
        effects.append(gettext("has no RattedIn contact left"))
    if turn := details.get("backOnTurn"):
        effects.append(gettext("is out of work until turn {turn}").format(turn=format_number(turn)))
    return f"{event.other or event.name} {_join_with_and(effects)}" if effects else ""


def _list_names(names: Sequence[str], total: int) -> str:
    if more := total - len(names):
        return gettext("{names} and {count} more").format(names=", ".join(names), count=format_number(more))
    return _join_with_and(names)


def _join_with_and(items: Sequence[str]) -> str:
    *others, last = items
    return gettext("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def describe_request(request: Request) -> str:
    match request:
        case Addition():
            template = gettext("{name} waits to enter ({type}, salary {salary}).")
        case ContactRequest():
            template = gettext("{sender} asks {receiver} to be a contact.")
        case Proposal():
            template = gettext("The movie “{title}” is proposed (type {type}).")
        case Action(target=None):
            template = gettext("{sender} plans an action ({code}).")
        case Action():
            template = gettext("{sender} plans an action ({code}) aimed at {target}.")
    return template.format(**_format_details(request._asdict()))


def _format_details(details: Mapping[str, Any]) -> dict[str, object]:
    return {key: _format_detail(key, value) for key, value in details.items()}


def _format_detail(key: str, value: Any) -> object:
    if key in ("amount", "owed", "salary"):
        return format_money(value)
    if key in ("actionCode", "code"):
        return ACTION_LABELS[value]
    if key == "type":
        return TYPE_LABELS.get(value, value)
    if isinstance(value, int):
        return ("+" if key.endswith("Change") and value > 0 else "") + format_number(value)
    return value


keep_old_names(
    __name__,
    number="format_number",
    money="format_money",
    sentence="describe_event",
    request_sentence="describe_request",
)
