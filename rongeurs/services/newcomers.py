"""Queueing a random cast."""

from collections.abc import Callable
from random import Random

from core.accounts.callers import OPERATOR, Caller
from rongeurs.rules.newcomers import draw_random_cast
from rongeurs.selectors import cast, worlds
from rongeurs.services import queue


def add_random_cast(*, slug: str, size: int) -> None:
    """Queue a random cast. The draw comes from the world's seed, so the same requests still give the same game."""
    prepare_random_cast(slug=slug, size=size)()


def prepare_random_cast(*, slug: str, size: int, caller: Caller = OPERATOR) -> Callable[[], None]:
    """Draw a cast without a lock, and return a function that queues it in a transaction."""
    world = worlds.get_world(slug)
    taken = cast.get_taken_names(world)
    chance = Random(f"{world.seed}/{world.turn_number}/{len(taken)}")
    return queue.prepare_append(slug=slug, requests=draw_random_cast(size, taken, chance), caller=caller)
