"""Keep one player for each variant. Every thread shares it, so that solved positions are reused."""

from functools import lru_cache
from threading import Lock
from typing import Protocol

from mastermind.rules import Variant
from mastermind.solver.heuristic import HeuristicPlayer
from mastermind.solver.limited import LimitedPlayer
from mastermind.solver.space import Numbers, Space

MAX_EXACT_GUESSES = 1_296

_cache_lock = Lock()


class Player(Protocol):
    space: Space

    def choose_guess(self, candidates: Numbers) -> int: ...

    def choose_guess_within(self, candidates: Numbers, guesses_left: int) -> tuple[int, float]:
        """Return the guess that finds the most codes in time, then has the lowest cost, along with that cost."""

    def compute_cost(self, candidates: Numbers) -> float:
        """Return the guesses still needed, summed over the candidates."""


def is_exact(variant: Variant) -> bool:
    """Return whether best play is proven, as it is for a variant with no more guesses than the standard game."""
    return bool(variant.colors**variant.pegs <= MAX_EXACT_GUESSES)


def get_player(variant: Variant) -> Player:
    with _cache_lock:
        return _get_exact_player(variant) if is_exact(variant) else _get_heuristic_player(variant)


def clear_caches() -> None:
    """Forget every table and solved position, so that the next call starts from cold."""
    _get_exact_player.cache_clear()
    _get_heuristic_player.cache_clear()


@lru_cache(maxsize=4)
def _get_exact_player(variant: Variant) -> Player:
    return LimitedPlayer(Space(variant))


# These players have their own cache, so that they never evict an exact player, which is far slower to warm up.
@lru_cache(maxsize=4)
def _get_heuristic_player(variant: Variant) -> Player:
    return HeuristicPlayer(Space(variant))
