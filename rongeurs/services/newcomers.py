"""Queueing a random cast."""

from random import Random

from rongeurs.rules.newcomers import draw_random_cast
from rongeurs.selectors import cast, worlds
from rongeurs.services import queue


def add_random_cast(*, slug: str, size: int) -> None:
    """Queue a random cast. The draw comes from the world's seed, so the same requests still give the same game."""
    world = worlds.get_world(slug)
    taken = cast.get_taken_names(world)
    queue.append(
        slug=slug, requests=draw_random_cast(size, taken, Random(f"{world.seed}/{world.turn_number}/{len(taken)}"))
    )
