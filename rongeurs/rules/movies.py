"""Movies, from the queue to their bonuses."""

import heapq
from collections.abc import Container, Iterable, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from rongeurs.rules.characters import ACTOR, DOLLAR, MAX_SALARY, Rodent, Troupe, to_dollars
from rongeurs.rules.events import Event, Kind, Reason
from rongeurs.rules.requests import Proposal

CAST_SIZE = 2
# The report of an audition names this many of its candidates.
NAMED_CANDIDATES = 5
BASE_BOX_OFFICE = 500_000
DOLLARS_A_FOLLOWER = 10
ACTOR_BONUS_PERCENT = 5
AGENT_BONUS_PERCENT = 2


class MovieType(StrEnum):
    A = "A"
    B = "B"


class Stage(StrEnum):
    NEW = "new"
    AUDITIONS = "auditions"
    FILMING = "filming"
    SHOWING = "showing"
    COUNTED = "counted"
    DONE = "done"


# An actor who leaves its movies leaves those at these stages.
UNFINISHED = (Stage.AUDITIONS, Stage.FILMING)


class Production(NamedTuple):
    id: int
    title: str
    type: str
    stage: str
    box_office: int
    # These are the ids of its candidates during auditions, and of its cast from then on.
    actors: frozenset[int]


def select(proposals: Iterable[Proposal], titles: Container[str]) -> tuple[Proposal | None, list[Event]]:
    """Choose the one movie that enters this turn, given the titles that exist."""
    chosen, events = None, []
    for proposal in proposals:
        if proposal.title in titles or (chosen and chosen.title == proposal.title):
            events.append(Event(Kind.MOVIE_IGNORED, proposal.title, "", Reason.TITLE_TAKEN))
        elif chosen:
            events.append(Event(Kind.MOVIE_IGNORED, proposal.title, chosen.title, Reason.ONE_MOVIE_A_TURN))
        else:
            chosen = proposal
            events.append(Event(Kind.MOVIE_ENTERED, proposal.title, details={"type": proposal.type}))
    return chosen, events


def advance(
    movies: Sequence[Production], troupe: Troupe, turn: int
) -> tuple[list[Production], dict[int, Rodent], list[Event]]:
    """Take each movie, oldest first, one stage on.

    `troupe` holds the casts with their agents and, if a movie is not cast yet, every available actor.
    """
    studio = _Studio(movies, troupe, turn)
    advanced = [studio.advance(movie) for movie in movies]
    return studio.withdraw_casts(advanced), studio.troupe, studio.events


class _Studio:
    """Many movies may have the same candidates. They share one set, which is ranked once and changed once."""

    def __init__(self, movies: Sequence[Production], troupe: Troupe, turn: int) -> None:
        self.troupe = dict(troupe)
        self.events: list[Event] = []
        self._available = frozenset(
            rodent.id for rodent in troupe.values() if rodent.type == ACTOR and rodent.is_available(turn)
        )
        self._filming = {actor for movie in movies if movie.stage == Stage.FILMING for actor in movie.actors}
        # These actors were cast in this turn, and are candidates no longer, whatever a movie's `actors` says.
        self._hired: set[int] = set()
        self._most_hired = CAST_SIZE * len(movies)
        self._rankings: dict[tuple[str, frozenset[int]], list[Rodent]] = {}
        # This holds the actors who are free and the first of their names, until a cast is made or released.
        self._call: tuple[frozenset[int], tuple[str, ...]] | None = None

    def advance(self, movie: Production) -> Production:
        steps = {
            Stage.NEW: self._audition,
            Stage.AUDITIONS: self._cast,
            Stage.FILMING: self._release,
            Stage.SHOWING: self._count_box_office,
            Stage.COUNTED: self._pay_bonuses,
        }
        return steps[Stage(movie.stage)](movie)

    def withdraw_casts(self, movies: Sequence[Production]) -> list[Production]:
        """Take those who were cast out of the auditions that were held before."""
        lists = {movie.actors for movie in movies if movie.stage == Stage.AUDITIONS}
        left = {each: each if each.isdisjoint(self._hired) else each - self._hired for each in lists}
        return [each._replace(actors=left[each.actors]) if each.stage == Stage.AUDITIONS else each for each in movies]

    def _audition(self, movie: Production) -> Production:
        if self._call is None:
            free = self._available - self._filming
            self._call = free, tuple(self.troupe[actor].name for actor in heapq.nsmallest(NAMED_CANDIDATES, free))
        candidates, names = self._call
        reason = Reason.TOO_FEW_CANDIDATES if movie.stage == Stage.AUDITIONS else ""
        details = {"candidates": len(candidates), "firstCandidates": names}
        self.events.append(Event(Kind.AUDITIONS, movie.title, "", reason, details))
        return movie._replace(stage=Stage.AUDITIONS, actors=candidates)

    def _cast(self, movie: Production) -> Production:
        """Cast the best candidates or, if there are too few, hold the auditions again."""
        best = list(islice((actor for actor in self._rank(movie) if actor.id not in self._hired), CAST_SIZE))
        if len(best) < CAST_SIZE:
            return self._audition(movie)
        cast = frozenset(actor.id for actor in best)
        self._filming |= cast
        self._hired |= cast
        self._call = None
        reason = Reason.BEST_VALUE if movie.type == MovieType.A else Reason.LOWEST_SALARY
        self.events += [Event(Kind.CAST, actor.name, movie.title, reason) for actor in best]
        return movie._replace(stage=Stage.FILMING, actors=cast)

    def _rank(self, movie: Production) -> list[Rodent]:
        """List as many of a movie's best candidates as this turn could cast. Nothing in it changes their order."""
        if (key := (movie.type, movie.actors)) not in self._rankings:
            rank = _rank_by_value if movie.type == MovieType.A else _rank_by_salary
            self._rankings[key] = heapq.nsmallest(self._most_hired, map(self.troupe.__getitem__, movie.actors), rank)
        return self._rankings[key]

    def _release(self, movie: Production) -> Production:
        self._filming -= movie.actors
        self._call = None
        self.events.append(Event(Kind.RELEASED, movie.title))
        for actor in sorted(movie.actors):
            self._pay(actor, self.troupe[actor].salary * DOLLAR, movie, Reason.SALARY)
        return movie._replace(stage=Stage.SHOWING)

    def _count_box_office(self, movie: Production) -> Production:
        team = [self.troupe[member] for member in sorted({*movie.actors, *self._list_agent_ids(movie)})]
        followers = sum(member.followers or 0 for member in team)
        promoted = [member for member in team if member.promoted]
        for member in promoted:
            self.troupe[member.id] = member._replace(promoted=False)
            self.events.append(Event(Kind.PROMOTION_USED, member.name, movie.title))
        total = (BASE_BOX_OFFICE + DOLLARS_A_FOLLOWER * followers) << len(promoted)
        details = {"amount": total, "nbFollowers": followers, "promotions": len(promoted)}
        self.events.append(Event(Kind.BOX_OFFICE, movie.title, details=details))
        return movie._replace(stage=Stage.COUNTED, box_office=total)

    def _pay_bonuses(self, movie: Production) -> Production:
        if not movie.actors:
            self.events.append(Event(Kind.NO_BONUS, movie.title))
        one_percent = movie.box_office * DOLLAR // 100
        for actor in sorted(movie.actors):
            self._pay(actor, ACTOR_BONUS_PERCENT * one_percent, movie, Reason.BONUS)
        agents = self._list_agent_ids(movie)
        for agent in sorted(set(agents)):
            self._pay(agent, agents.count(agent) * AGENT_BONUS_PERCENT * one_percent, movie, Reason.COMMISSION)
        return movie._replace(stage=Stage.DONE)

    def _list_agent_ids(self, movie: Production) -> list[int]:
        return [agent for actor in movie.actors if (agent := self.troupe[actor].agent_id)]

    def _pay(self, member: int, cents: int, movie: Production, reason: Reason) -> None:
        paid = self.troupe[member] = self.troupe[member].add_money(cents)
        self.events.append(Event(Kind.EARNED, paid.name, movie.title, reason, {"amount": to_dollars(cents)}))


def _rank_by_value(actor: Rodent) -> tuple[int, int]:
    # Two unequal ratios differ by at least one over the product of their salaries, so at this scale the order is exact.
    return -(actor.followers or 0) * MAX_SALARY**2 // actor.salary, actor.id


def _rank_by_salary(actor: Rodent) -> tuple[int, int]:
    return actor.salary, actor.id
