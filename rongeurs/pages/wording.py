"""The pages' own words for the actions and for the topics of a report."""

from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from rongeurs.models import TurnReport
from rongeurs.models.labels import ACTION_LABELS
from rongeurs.rules import actions
from rongeurs.rules.actions import ActionCode
from rongeurs.rules.characters import ACTOR, AGENT, to_dollars
from rongeurs.rules.events import Kind
from rongeurs.selectors.sentences import format_money, format_number


class Topic(NamedTuple):
    key: str
    label: StrOrPromise
    kinds: tuple[Kind, ...]


class ActionChoice(NamedTuple):
    code: ActionCode
    label: StrOrPromise
    hostile: bool
    effect: str


TOPICS = (
    Topic("entries", _("Entries"), (Kind.ENTERED, Kind.ADDITION_IGNORED)),
    Topic("eliminations", _("Eliminations"), (Kind.ELIMINATED,)),
    Topic("agents", _("Agents"), (Kind.SIGNED, Kind.AGENT_LOST)),
    Topic("contacts", _("Contacts"), (Kind.CONTACT_MADE, Kind.CONTACT_REFUSED, Kind.CONTACT_IGNORED)),
    Topic(
        "movies",
        _("Movies"),
        (
            *(Kind.MOVIE_ENTERED, Kind.MOVIE_IGNORED, Kind.AUDITIONS, Kind.CAST, Kind.MOVIE_LEFT),
            *(Kind.RELEASED, Kind.PROMOTION_USED, Kind.BOX_OFFICE, Kind.EARNED, Kind.NO_BONUS),
        ),
    ),
    Topic("actions", _("Actions"), (Kind.ACTION_TAKEN, Kind.ACTION_FAILED, Kind.ACTION_IGNORED)),
    Topic(
        "lawsuits",
        _("Lawsuits"),
        (Kind.SUED, Kind.LAWYER_HIRED, Kind.NO_LAWYER, Kind.LAWYER_LOST, Kind.LAWSUIT_SETTLED, Kind.LAWYER_RELEASED),
    ),
    Topic("fees", _("Fees"), (Kind.FEE_PAID,)),
)
TOPIC_BY_KIND: dict[str, Topic] = {kind: topic for topic in TOPICS for kind in topic.kinds}


def count_topics(report: TurnReport) -> list[tuple[Topic, int]]:
    counted = ((topic, sum(report.counts.get(kind, 0) for kind in topic.kinds)) for topic in TOPICS)
    return [(topic, count) for topic, count in counted if count]


def list_action_choices() -> list[ActionChoice]:
    return [
        ActionChoice(code, ACTION_LABELS[code], code in actions.HOSTILE, _describe_effect(code)) for code in ActionCode
    ]


def _describe_effect(code: ActionCode) -> str:
    templates = {
        ActionCode.REALITY_SHOW: gettext(
            "Earns {pay} and {for_actor} followers ({for_agent} for an agent), but costs {loss} reputation and "
            "{turns} turns out of work."
        ),
        ActionCode.PROMOTION: gettext(
            "Doubles the next box office. Needs {reputation} reputation and {followers} followers."
        ),
        ActionCode.FALSE_RUMOUR: gettext(
            "The target loses {first} reputation the first time, then {second}, then {later}. Brings a lawsuit."
        ),
        ActionCode.SCANDAL: gettext(
            "The target loses {loss} reputation, {lost} of its followers and {turns} turns of work. "
            "Needs {reputation} reputation. Brings a lawsuit."
        ),
        ActionCode.COMPLAINT: gettext(
            "The target loses {loss} reputation, {lost} of its followers, its contacts and {turns} turns of work. "
            "Fails for whoever has spread a rumour. Brings a lawsuit."
        ),
    }
    blow = actions.PENALTIES.get(code, actions.Penalty(0, 0))
    return templates[code].format(
        pay=format_money(to_dollars(actions.SHOW_PAY)),
        for_actor=format_number(actions.SHOW_FOLLOWERS[ACTOR]),
        for_agent=format_number(actions.SHOW_FOLLOWERS[AGENT]),
        loss=blow.reputation,
        turns=blow.turns_out_of_work,
        lost=gettext("{share}%").format(share=100 - blow.followers_kept_percent),
        reputation=actions.NEEDED_REPUTATION,
        followers=format_number(actions.NEEDED_FOLLOWERS),
        **dict(zip(("first", "second", "later"), actions.RUMOUR_LOSSES, strict=True)),
    )
