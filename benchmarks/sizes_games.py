"""A long replay, a backlog of movies and a world of a million, each in a process of its own under a cap on memory.

`python -m benchmarks.sizes_games SIZE [DATABASE]` plays a world of another size, on one database or on both.
"""

import os
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.processes import databases, empty_site, in_new_process, set_up_django
from benchmarks.report import Figure, peak_megabytes

MOVES, ACTORS, MOVIES, CHARACTERS = 5000, 5000, 200, 1_000_000
CAP_MB = 1500


def measure() -> Iterator[Figure]:
    for database, url in databases():
        yield from _run(database, url, "step_through_replays", MOVES)
        yield from _run(database, url, "cast_backlog", ACTORS, MOVIES)
        for size in (CHARACTERS // 10, CHARACTERS):
            yield from _run(database, url, "play_large_world", size)


def _run(database: str, url: str, case: str, *arguments: int) -> Iterator[Figure]:
    with empty_site(url) as site:
        for figure in in_new_process(_run_capped, site.environment, case, *arguments):
            yield replace(figure, work=f"{figure.work}, {database}")


def _run_capped(environment: dict[str, str], case: str, *arguments: int) -> list[Figure]:
    def watch() -> None:
        while peak_megabytes() <= CAP_MB:
            time.sleep(0.2)
        print(f"{case} passed the cap of {CAP_MB} MB.", file=sys.stderr)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    set_up_django(environment)
    from benchmarks import sizes_games_cases

    return list(getattr(sizes_games_cases, case)(*arguments))


def main(size: str, *wanted: str) -> None:
    for database, url in databases():
        if database in wanted or not wanted:
            for figure in _run(database, url, "play_large_world", int(size)):
                print(f"{figure.work}: {figure.value:.3g} {figure.unit} {figure.detail}")


if __name__ == "__main__":
    main(*sys.argv[1:])
