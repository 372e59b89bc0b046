"""Movies, from the queue to their bonuses."""

import heapq
from collections.abc import Container, Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from rongeurs.rules.characters import ACTOR, DOLLAR, Rodent, Troupe, to_dollars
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
    for movie in movies:
        studio.advance(studio.movies[movie.id])
    return list(studio.movies.values()), studio.troupe, studio.events


class _Studio:
    def __init__(self, movies: Sequence[Production], troupe: Troupe, turn: int) -> None:
        self.movies = {movie.id: movie for movie in movies}
        self.troupe = dict(troupe)
        self.events: list[Event] = []
        self._available = frozenset(
            rodent.id for rodent in troupe.values() if rodent.type == ACTOR and rodent.is_available(turn)
        )
        self._filming = {actor for movie in movies if movie.stage == Stage.FILMING for actor in movie.actors}

    def advance(self, movie: Production) -> None:
        steps = {
            Stage.NEW: self._audition,
            Stage.AUDITIONS: self._cast if len(movie.actors) >= CAST_SIZE else self._audition,
            Stage.FILMING: self._release,
            Stage.SHOWING: self._count_box_office,
            Stage.COUNTED: self._pay_bonuses,
        }
        self.movies[movie.id] = steps[Stage(movie.stage)](movie)

    def _audition(self, movie: Production) -> Production:
        candidates = self._available - self._filming
        reason = Reason.TOO_FEW_CANDIDATES if movie.stage == Stage.AUDITIONS else ""
        names = tuple(self.troupe[actor].name for actor in heapq.nsmallest(NAMED_CANDIDATES, candidates))
        details = {"candidates": len(candidates), "firstCandidates": names}
        self.events.append(Event(Kind.AUDITIONS, movie.title, "", reason, details))
        return movie._replace(stage=Stage.AUDITIONS, actors=candidates)

    def _cast(self, movie: Production) -> Production:
        rank, reason = (
            (_rank_by_value, Reason.BEST_VALUE)
            if movie.type == MovieType.A
            else (_rank_by_salary, Reason.LOWEST_SALARY)
        )
        best = heapq.nsmallest(CAST_SIZE, (self.troupe[actor] for actor in movie.actors), key=rank)
        cast = frozenset(actor.id for actor in best)
        self._filming |= cast
        for other in list(self.movies.values()):
            if other.stage == Stage.AUDITIONS and not cast.isdisjoint(other.actors):
                self.movies[other.id] = other._replace(actors=other.actors - cast)
        self.events += [Event(Kind.CAST, actor.name, movie.title, reason) for actor in best]
        return movie._replace(stage=Stage.FILMING, actors=cast)

    def _release(self, movie: Production) -> Production:
        self._filming -= movie.actors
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


def _rank_by_value(actor: Rodent) -> tuple[Fraction | int, int]:
    return Fraction(-(actor.followers or 0), actor.salary), actor.id


def _rank_by_salary(actor: Rodent) -> tuple[Fraction | int, int]:
    return actor.salary, actor.id
