"""Where the rules can reasonably be read in another way than Ludotheque's."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class OffersTime(Enum):
    """When agents make their offers in a classic turn. The specification's order of events leaves this out."""

    LAST = auto()
    BEFORE_ARRIVALS = auto()
    BEFORE_ELIMINATIONS = auto()
    BETWEEN_ARRIVALS_AND_ELIMINATIONS = auto()


class MoviesTime(Enum):
    """When movies advance in a career turn."""

    EARLY = auto()
    AFTER_ACTIONS = auto()
    AFTER_ELIMINATIONS = auto()
    AFTER_ARRIVALS = auto()
    LAST = auto()


@dataclass(frozen=True)
class Reading:
    """One way to read the rules. The defaults are Ludotheque's."""

    eliminates_next_turn: bool = False
    offers: OffersTime = OffersTime.LAST
    movies: MoviesTime = MoviesTime.EARLY
    pays_bonuses: bool = True

    def without_movies(self) -> "Reading":
        """Return the same reading, but with Ludotheque's choices about movies."""
        return Reading(self.eliminates_next_turn, self.offers)


class Topic(Enum):
    """A point of the rules with too many readings to list. A game follows Ludotheque's, and records a `Dispute`."""

    REUSED_NAME = auto()
    RECASTING = auto()
    DROPPED_ACTOR = auto()
    ELIMINATED_ACTOR = auto()
    AGENT_PROMOTION = auto()
    REPEATED_TITLE = auto()
    NULL_TARGET = auto()
    CUT_CONTACTS = auto()
    DEBT = auto()
    IDLE_LAWYER = auto()
    LOST_PARTY = auto()
    HIRING_ORDER = auto()
    CASTING_TIE = auto()


class Dispute(NamedTuple):
    """A turn in which a topic mattered. `names` are the characters that it concerned at once, if only some."""

    topic: Topic
    turn: int
    names: frozenset[str]
