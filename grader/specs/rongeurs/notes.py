"""The differences from Ludotheque that cost nothing, and the note that each one gets."""

from collections.abc import Iterator
from typing import NamedTuple

from core.plain.phrases import Phrase
from grader.specs.rongeurs import api
from grader.specs.rongeurs.api import Field
from rongeurs.rules.reference import MoviesTime, OffersTime, Reading, Topic


class Allowance(NamedTuple):
    """A disputed topic excuses these fields in the turn when it first matters, and every field afterwards."""

    fields: tuple[Field, ...]
    note: Phrase


_MOVIE_FIELDS = (api.CANDIDATES, api.CASTING)
_LAWYER_FIELDS = (api.LAWYER, api.STATUS)
ALLOWANCES = {
    Topic.REUSED_NAME: Allowance(
        api.CAREER_FIELDS, Phrase("In Ludotheque, the name of an eliminated character is free for a new one.")
    ),
    Topic.RECASTING: Allowance(
        (*_MOVIE_FIELDS, api.BALANCE),
        Phrase("In Ludotheque, a movie goes on without replacing an actor that it has lost."),
    ),
    Topic.DROPPED_ACTOR: Allowance(
        _MOVIE_FIELDS, Phrase("In Ludotheque, an actor who had to leave a movie can audition again.")
    ),
    Topic.ELIMINATED_ACTOR: Allowance(
        (api.BOX_OFFICE, api.BALANCE), Phrase("In Ludotheque, an eliminated actor no longer counts for its movie.")
    ),
    Topic.AGENT_PROMOTION: Allowance(
        (api.BOX_OFFICE,), Phrase("In Ludotheque, an agent's promotion is kept and doubles one box office once.")
    ),
    Topic.REPEATED_TITLE: Allowance(
        (api.TITLES,), Phrase("In Ludotheque, a repeated title leaves the turn's place to the next movie.")
    ),
    Topic.NULL_TARGET: Allowance(
        api.CAREER_FIELDS, Phrase("In Ludotheque, an action without a target does not block another such action.")
    ),
    Topic.CUT_CONTACTS: Allowance(
        (api.CONTACTS,), Phrase("In Ludotheque, a complaint also removes its target from the contacts of others.")
    ),
    Topic.DEBT: Allowance(
        (api.BALANCE, api.IN_PLAY, api.ON_HAMSTAGRAM, api.ON_RATTEDIN),
        Phrase("In Ludotheque, a balance stops at 0: whoever is short pays only what it has."),
    ),
    Topic.IDLE_LAWYER: Allowance(_LAWYER_FIELDS, Phrase("In Ludotheque, a lawyer who is out of work cannot be hired.")),
    Topic.LOST_PARTY: Allowance(
        _LAWYER_FIELDS, Phrase("In Ludotheque, losing a lawyer or a client frees the other party.")
    ),
    Topic.HIRING_ORDER: Allowance(_LAWYER_FIELDS, Phrase("In Ludotheque, the poorest client hires first.")),
    Topic.CASTING_TIE: Allowance(
        _MOVIE_FIELDS, Phrase("In Ludotheque, a tie for a role goes to the earliest entered.")
    ),
}
EQUAL_DISTANCE = Phrase("In Ludotheque, the higher reputation wins between two initials at the same distance.")
REFUSED_REPEAT = Phrase("Ludotheque answers 200 to a repeated contact request, and to a name that is used again.")
NULL_AGENT = Phrase("In Ludotheque, “representedBy” is an empty string for an actor who has no agent.")


def describe_reading(reading: Reading) -> Iterator[Phrase]:
    if reading.eliminates_next_turn:
        yield Phrase("In Ludotheque, a character is eliminated in the very turn in which it crosses a threshold.")
    if reading.offers != OffersTime.LAST:
        yield Phrase("In Ludotheque, agents make their offers last in a turn, after eliminations and arrivals.")
    if reading.movies != MoviesTime.EARLY:
        yield Phrase("In Ludotheque, movies advance early in a turn, before fees and actions.")
    if not reading.pays_bonuses:
        yield Phrase("In Ludotheque, a movie pays bonuses in the turn after its box office is counted.")
