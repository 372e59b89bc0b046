"""Which offer each actor takes, without every agent looking at every actor.

Actors are taken by rising reputation, so offers only accumulate. For each initial, only the most reputable agents
so far can ever be chosen, and an actor finds the nearest initials by bisection.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple

from rongeurs.rules.events import Reason


class Party(NamedTuple):
    id: int
    name: str
    reputation: int


class Signing(NamedTuple):
    actor: Party
    agent: Party
    reason: Reason


def draw(seed: int, turn: int, actor: str, count: int) -> int:
    """Draw the index of one of `count` tied agents, who are listed by initial and then by entry.

    The draw depends on no row id and on no other actor, so a game can be replayed.
    """
    return int.from_bytes(blake2b(f"{seed}/{turn}/{actor}".encode(), digest_size=8).digest()) % count


def sign(actors: Sequence[Party], agents: Sequence[Party], seed: int, turn: int) -> list[Signing]:
    """Match actors with agents. Both lists are in the order of entry, and so are the signings."""
    actors_at, agents_at = _group_by_reputation(actors), _group_by_reputation(agents)
    offers = _Offers()
    signings = {}
    for reputation in sorted(actors_at.keys() | agents_at.keys()):
        offers.add(agents_at[reputation])
        for actor in actors_at[reputation] if offers.total else ():
            tied, reason = offers.find_best(ord(actor.name[0]))
            agent = tied[draw(seed, turn, actor.name, len(tied))] if len(tied) > 1 else tied[0]
            signings[actor.id] = Signing(actor, agent, reason)
    return [signings[actor.id] for actor in actors if actor.id in signings]


def _group_by_reputation(parties: Iterable[Party]) -> Mapping[int, list[Party]]:
    groups = defaultdict(list)
    for party in parties:
        groups[party.reputation].append(party)
    return groups


class _Offers:
    def __init__(self) -> None:
        self.total = 0
        self._counts: dict[int, int] = defaultdict(int)
        self._leaders: dict[int, list[Party]] = {}
        self._initials: list[int] = []
        self._choices: dict[int, tuple[list[Party], Reason]] = {}

    def add(self, agents: Sequence[Party]) -> None:
        """Add the offers of agents who share one reputation, which is higher than any added before."""
        if not agents:
            return
        leaders = defaultdict(list)
        for agent in agents:
            initial = ord(agent.name[0])
            leaders[initial].append(agent)
            self._counts[initial] += 1
        self.total += len(agents)
        self._leaders |= leaders
        self._initials = sorted(self._leaders)
        self._choices = {}

    def find_best(self, initial: int) -> tuple[list[Party], Reason]:
        if initial not in self._choices:
            self._choices[initial] = self._compare(initial)
        return self._choices[initial]

    def _compare(self, initial: int) -> tuple[list[Party], Reason]:
        place = bisect_left(self._initials, initial)
        around = self._initials[max(place - 1, 0) : place + 1]
        distance = min(abs(each - initial) for each in around)
        nearest = [each for each in around if abs(each - initial) == distance]
        best = max(self._leaders[each][0].reputation for each in nearest)
        tied: list[Party] = []
        for each in nearest:
            if self._leaders[each][0].reputation == best:
                # One initial's list is shared, not copied: many initials of actors may lead to it.
                tied = tied + self._leaders[each] if tied else self._leaders[each]
        if len(tied) > 1:
            return tied, Reason.DRAWN
        if sum(self._counts[each] for each in nearest) > 1:
            return tied, Reason.BEST_REPUTATION
        return tied, Reason.NEAREST_INITIAL if self.total > 1 else Reason.ONLY_OFFER
