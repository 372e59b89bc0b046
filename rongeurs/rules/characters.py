"""Characters: what they start with, what each turn takes from them, and what eliminates them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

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

# Whoever falls under one of these is eliminated.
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
    followers: int | None = None  # None for whoever is not on Hamstagram

    def is_available(self, turn: int) -> bool:
        return self.back_on_turn <= turn and not self.lawsuit_count

    def credited(self, cents: int) -> "Rodent":
        return self._replace(balance=self.balance + cents)


# Some of a world's characters by id, in the order of entry.
Troupe = Mapping[int, Rodent]


def dollars(cents: int) -> int | float:
    """An amount as JSON shows it: 900, not 900.0."""
    return cents / DOLLAR if cents % DOLLAR else cents // DOLLAR


def shortfalls(rodent: Rodent) -> list[tuple[Reason, str, int | float]]:
    """Each measure that is too low to stay in play, with its value."""
    causes: list[tuple[Reason, str, int | float]] = []
    if rodent.reputation < LEAST_REPUTATION:
        causes.append((Reason.LOW_REPUTATION, "reputationScore", rodent.reputation))
    if rodent.followers is not None and rodent.followers < LEAST_FOLLOWERS:
        causes.append((Reason.FEW_FOLLOWERS, "nbFollowers", rodent.followers))
    if rodent.balance < LEAST_BALANCE:
        causes.append((Reason.NO_MONEY, "bankBalance", dollars(rodent.balance)))
    return causes


def elimination(rodent: Rodent) -> Event:
    """The event gives every measure that is too low, and the first as its reason."""
    causes = shortfalls(rodent)
    return Event(Kind.ELIMINATED, rodent.name, "", causes[0][0], {measure: value for _, measure, value in causes})
