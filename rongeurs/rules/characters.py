"""Characters: what they start with, what each turn takes from them, and what eliminates them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from core.deprecation import keep_old_names
from rongeurs.rules.events import Event, Kind, Reason

# Money is counted in cents, except salaries and box offices, which are whole dollars.
DOLLAR = 100
MAX_SALARY = 1_000_000_000

STARTING_REPUTATION = 75
STARTING_BALANCE = 1000 * DOLLAR
STARTING_FOLLOWERS = 10_000

REPUTATION_LOSS = 6
UPKEEP = 100 * DOLLAR
FOLLOWER_LOSS = 600

# A character that falls under one of these minimums is eliminated.
LEAST_REPUTATION = 15
LEAST_BALANCE = 1
LEAST_FOLLOWERS = 1000


class CharacterType(StrEnum):
    HAMSTER = "hamster"
    CHINCHILLA = "chinchilla"
    RAT = "rat"


ACTOR, AGENT, LAWYER = CharacterType.HAMSTER, CharacterType.CHINCHILLA, CharacterType.RAT
ON_HAMSTAGRAM = (ACTOR, AGENT)
ON_RATTEDIN = (AGENT, LAWYER)


class Rodent(NamedTuple):
    """A character in play. Ids rise in the order of entry."""

    id: int
    name: str
    type: str
    salary: int
    reputation: int = STARTING_REPUTATION
    balance: int = STARTING_BALANCE
    agent_id: int | None = None
    lawyer_id: int | None = None
    back_on_turn: int = 0
    lawsuit_count: int = 0
    promoted: bool = False
    rumours_received: int = 0
    spread_rumour: bool = False
    followers: int | None = None  # This is None for a character that is not on Hamstagram.

    def is_available(self, turn: int) -> bool:
        return self.back_on_turn <= turn and not self.lawsuit_count

    def add_money(self, cents: int) -> "Rodent":
        return self._replace(balance=self.balance + cents)


keep_old_names(Rodent, credited="add_money")

# A troupe holds some of a world's characters by id, in the order of entry.
Troupe = Mapping[int, Rodent]


def to_dollars(cents: int) -> int | float:
    """Convert cents to the amount that JSON shows: 900, not 900.0."""
    return cents / DOLLAR if cents % DOLLAR else cents // DOLLAR


def list_shortfalls(rodent: Rodent) -> list[tuple[Reason, str, int | float]]:
    """List each measure that is too low to stay in play, with its value."""
    causes: list[tuple[Reason, str, int | float]] = []
    if rodent.reputation < LEAST_REPUTATION:
        causes.append((Reason.LOW_REPUTATION, "reputationScore", rodent.reputation))
    if rodent.followers is not None and rodent.followers < LEAST_FOLLOWERS:
        causes.append((Reason.FEW_FOLLOWERS, "nbFollowers", rodent.followers))
    if rodent.balance < LEAST_BALANCE:
        causes.append((Reason.NO_MONEY, "bankBalance", to_dollars(rodent.balance)))
    return causes


def build_elimination_event(rodent: Rodent) -> Event:
    """Build an event that gives every measure that is too low, and the first as its reason."""
    causes = list_shortfalls(rodent)
    return Event(Kind.ELIMINATED, rodent.name, "", causes[0][0], {measure: value for _, measure, value in causes})


keep_old_names(__name__, dollars="to_dollars", shortfalls="list_shortfalls", elimination="build_elimination_event")
