"""Who meets whom in a round robin, and which games can begin now."""

from collections.abc import Collection, Iterable, Iterator


def count_games(entrants: int, games_per_pair: int) -> int:
    return entrants * (entrants - 1) // 2 * games_per_pair


def list_pairings(entrants: int, games_per_pair: int) -> Iterator[tuple[int, int]]:
    """Yield each game's two entrants, the one who begins first, in rounds in which nobody plays twice.

    The two of a pair take turns to begin, and each entrant begins half of their games, to within one.
    """
    circle = entrants - 1 + entrants % 2
    for leg in range(games_per_pair):
        for pivot in range(circle):
            pairs = [((pivot + step) % circle, (pivot - step) % circle) for step in range(1, circle // 2 + 1)]
            # With an odd number of entrants, the pivot sits this round out.
            for low, high in map(sorted, pairs + ([] if entrants % 2 else [(pivot, circle)])):
                yield (low, high) if (low + high + leg) % 2 else (high, low)


def choose_next_games(waiting: Iterable[tuple[int, int, int]], busy: Collection[int]) -> list[int]:
    """Given each waiting game's key and entrants, return the keys of the earliest that leave no free pair idle."""
    taken, chosen = set(busy), []
    for key, first, second in waiting:
        if first not in taken and second not in taken:
            taken |= {first, second}
            chosen.append(key)
    return chosen
