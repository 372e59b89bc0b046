"""The Rongeurs course, as far as its stories on characters and on contacts. Each story is worth one point."""

from core.plain.phrases import Phrase
from grader.engine import Spec
from grader.specs.rongeurs import api, characters, contacts
from grader.specs.rongeurs.referee import Ruleset
from rongeurs.rules.reference import ClassicGame, OffersTime, Reading

WARNING = Phrase("Grading resets the server: its whole game is erased.")
CLASSIC = Ruleset(
    ClassicGame,
    [Reading(eliminates_next_turn=late, offers=offers) for offers in OffersTime for late in (False, True)],
    api.CLASSIC_FIELDS,
    absent_stories=("agent-fee", "unavailable-agent", "busy"),
    may_refuse_repeats=True,
)
SPEC = Spec(
    "rongeurs",
    (
        *characters.list_first_stories(CLASSIC),
        *characters.list_elimination_stories(CLASSIC),
        *contacts.list_agent_stories(CLASSIC),
        *contacts.list_rattedin_stories(CLASSIC),
        *contacts.list_clean_up_stories(CLASSIC),
        *characters.list_refusal_stories(CLASSIC),
    ),
    WARNING,
)
