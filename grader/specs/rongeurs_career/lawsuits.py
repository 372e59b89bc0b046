"""The stories of lawsuits and of the lawyers who settle them."""

from functools import partial

from core.plain.phrases import Phrase
from grader.specs.rongeurs import api
from grader.specs.rongeurs.steps import LOOK, TURN, WAIT, Step, add_agent, add_lawyer, wait
from grader.specs.rongeurs.stories import Case, build_story
from grader.specs.rongeurs_career.cast import CAREER, CARLA, HUGO, LAWSUIT_RULES, REMI, SAM, THEO, VIC, ZOE
from rongeurs.rules.requests import Action, ContactRequest

_build_story = partial(build_story, CAREER, LAWSUIT_RULES)
_ask = ContactRequest


def _attack_vic(name: str, code: str = "FR") -> Action:
    return Action(name, code, "Vic")


# Carla is sued on turn 2 and knows Remi, whom she hires on turn 3.
_ONE_SUIT: list[Step] = [CARLA, REMI, VIC, WAIT, _ask("Carla", "Remi"), _attack_vic("Carla")]
# Carla has two lawsuits after turn 3, hires Remi on turn 4, and needs him until turn 6.
_TWO_SUITS: list[Step] = [CARLA, REMI, SAM, VIC, WAIT, _attack_vic("Carla", "SC"), WAIT, _attack_vic("Carla")]
_TWO_SUITS += [_ask("Carla", "Remi"), _ask("Sam", "Remi"), WAIT]
_FILINGS: list[Step] = [HUGO, REMI, SAM, VIC, WAIT, _attack_vic("Sam"), Action("Remi", "SC", "Sam"), LOOK, TURN]
_FILINGS += [_attack_vic("Hugo", "PL"), Action("Remi", "RS"), Action("Sam", "FR", "Sam"), TURN, TURN]

STORIES = (
    _build_story(
        "lawsuit",
        Phrase("FR, SC and PL file a lawsuit against their sender, even if they fail, dated with the turn played"),
        [api.FILED, api.LAWYER],
        _FILINGS,
        [
            HUGO,
            REMI,
            VIC,
            WAIT,
            Action("Hugo", "PO"),
            _attack_vic("Remi"),
            TURN,
            _attack_vic("Remi", "PL"),
            TURN,
            _attack_vic("Hugo", "SC"),
            Action("Remi", "FR", "Ghost"),
            Action("Ghost", "FR", "Remi"),
            TURN,
        ],
        relies_on=["turn", "false-rumour", "action-conflict"],
    ),
    _build_story(
        "hiring",
        Phrase("From the turn after a lawsuit, its defendant hires a lawyer among its contacts, or its agent's"),
        [api.LAWYER],
        [CARLA, REMI, VIC, WAIT, _ask("Carla", "Remi"), WAIT, _attack_vic("Carla"), TURN, TURN],
        [SAM, REMI, VIC, WAIT, _attack_vic("Sam"), WAIT, TURN, _ask("Sam", "Remi"), TURN, TURN],
        [HUGO, CARLA, REMI, VIC, WAIT, _ask("Carla", "Remi"), _attack_vic("Hugo"), WAIT, TURN],
        [
            HUGO,
            WAIT,
            CARLA,
            ZOE,
            REMI,
            VIC,
            WAIT,
            _ask("Zoe", "Remi"),
            _ask("Zoe", "Carla"),
            _attack_vic("Hugo"),
            Action("Carla", "FR", "Carla"),
            WAIT,
            TURN,
        ],
        relies_on=["lawsuit", "contact-request", "contact-agent", "agent-fee"],
    ),
    _build_story(
        "lawyer-choice",
        Phrase("A defendant hires the lawyer with the highest reputation, then the first name by code point"),
        [api.LAWYER],
        [
            CARLA,
            REMI,
            VIC,
            WAIT,
            THEO,
            WAIT,
            _ask("Carla", "Remi"),
            _ask("Carla", "Theo"),
            _attack_vic("Carla"),
            WAIT,
            TURN,
        ],
        [
            CARLA,
            VIC,
            add_lawyer("abe", 2),
            add_lawyer("Zed", 5),
            add_lawyer("Zoe", 9),
            WAIT,
            *(_ask("Carla", name) for name in ("Zoe", "Zed", "abe")),
            _attack_vic("Carla"),
            WAIT,
            TURN,
        ],
        relies_on=["hiring"],
    ),
    _build_story(
        "settlement",
        Phrase("From the turn after its hiring, a lawyer settles its client's oldest lawsuit each turn"),
        [api.FILED, api.LAWYER],
        [*_ONE_SUIT, WAIT, TURN, TURN],
        [*_TWO_SUITS, TURN, _attack_vic("Carla", "PL"), TURN, TURN, TURN],
        [*_ONE_SUIT, *wait(2), Action("Carla", "FR", "Remi"), TURN, TURN],
        relies_on=["hiring"],
    ),
    _build_story(
        "busy",
        Phrase("A lawyer is busy from its hiring until its client's last lawsuit is settled"),
        [api.STATUS],
        [*_TWO_SUITS, LOOK, TURN, TURN, TURN],
        relies_on=["settlement", "status"],
    ),
    _build_story(
        "lawyer-fee",
        Phrase("A client pays its lawyer's salary for each lawsuit settled, after its agent's"),
        [api.BALANCE],
        Case([*_TWO_SUITS, TURN, TURN, TURN, TURN], names=["Carla", "Remi"]),
        # On turn 4 Hugo has enough for its agent, whom it pays first, and not for its lawyer.
        Case(
            [
                HUGO,
                add_agent("Carla", 250),
                add_lawyer("Remi", 200),
                VIC,
                WAIT,
                _ask("Carla", "Remi"),
                _attack_vic("Hugo"),
                WAIT,
                WAIT,
                TURN,
            ],
            names=["Carla", "Remi"],
        ),
        relies_on=["settlement", "agent-fee"],
    ),
    _build_story(
        "lawsuit-count",
        Phrase("A character's “nbLawsuits” counts its unsettled lawsuits"),
        [api.LAWSUIT_COUNT],
        _FILINGS,
        Case([*_TWO_SUITS, TURN, TURN, TURN], names=["Carla", "Remi"]),
        relies_on=["lawyer-fee"],
    ),
    _build_story(
        "lawyer-clients",
        Phrase("A lawyer takes one client, and none while it is sued; only being sued makes it lose that client"),
        [api.FILED, api.LAWYER, api.STATUS],
        Case([*_TWO_SUITS, Action("Sam", "FR", "Sam"), WAIT, TURN, TURN], names=["Remi"]),
        Case([*_ONE_SUIT, Action("Remi", "FR", "Remi"), WAIT, TURN], names=["Remi"]),
        Case([*_TWO_SUITS, WAIT, Action("Remi", "FR", "Sam"), TURN, TURN], names=["Remi"]),
        Case([*_TWO_SUITS, Action("Remi", "RS"), TURN, Action("Sam", "PL", "Carla"), TURN, TURN], names=["Remi"]),
        Case(
            [
                HUGO,
                CARLA,
                REMI,
                VIC,
                WAIT,
                _ask("Carla", "Remi"),
                _attack_vic("Hugo"),
                WAIT,
                Action("Carla", "RS"),
                TURN,
                TURN,
            ],
            names=["Remi"],
        ),
        Case([*_ONE_SUIT, Action("Remi", "RS"), WAIT, TURN, TURN], names=["Remi"]),
        Case(
            [SAM, *_ONE_SUIT, _ask("Sam", "Remi"), Action("Sam", "FR", "Sam"), WAIT, TURN],
            names=["Remi"],
        ),
        relies_on=["busy", "reality-show", "complaint"],
    ),
    _build_story(
        "back-to-work",
        Phrase("A character whose last lawsuit is settled is available again"),
        [api.AGENT, api.ACTORS],
        [HUGO, *_ONE_SUIT, TURN, TURN, TURN],
        relies_on=["settlement", "unavailable-agent"],
    ),
)
