"""The player that coaches each variant, shared by every thread so that what it has learnt is kept."""

from functools import lru_cache
from threading import Lock
from typing import Protocol

from mastermind.rules import Variant
from mastermind.solver.exact import ExactPlayer
from mastermind.solver.heuristic import HeuristicPlayer
from mastermind.solver.space import Numbers, Space

EXACT_UP_TO = 1_296

_building = Lock()


class Player(Protocol):
    space: Space

    def best_guess(self, candidates: Numbers) -> int: ...

    def cost(self, candidates: Numbers) -> float:
        """The guesses still needed, summed over the candidates."""


def is_exact(variant: Variant) -> bool:
    """Whether best play is proven for this variant: it allows no more different guesses than the standard game."""
    return bool(variant.colors**variant.pegs <= EXACT_UP_TO)


def player_of(variant: Variant) -> Player:
    with _building:
        return _exact_player(variant) if is_exact(variant) else _heuristic_player(variant)


def clear_caches() -> None:
    """Forget every table and solved position, so that the next call starts from cold."""
    _exact_player.cache_clear()
    _heuristic_player.cache_clear()


@lru_cache(maxsize=4)
def _exact_player(variant: Variant) -> Player:
    return ExactPlayer(Space(variant))


# Apart from the exact players, which take far longer to warm up and must not be pushed out by these.
@lru_cache(maxsize=4)
def _heuristic_player(variant: Variant) -> Player:
    return HeuristicPlayer(Space(variant))
