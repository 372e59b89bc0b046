"""The cases that `sizes_games` runs. Import this once Django is set up.

A time is the processor's, for this process and its PostgreSQL backend together, if that runs on this machine.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from benchmarks import rongeurs_worlds, sizes_data
from benchmarks.report import Figure, peak_megabytes, seconds
from core.accounts.callers import OPERATOR
from jaipur import rules
from jaipur.models import Game
from jaipur.services import games
from rongeurs.models import Character, World
from rongeurs.rules.requests import Addition, ContactRequest, Proposal
from rongeurs.services import queue, turns, worlds

SLUG = "large"
REQUESTS_A_POST = 30_000


def step_through_replays(moves: int) -> Iterator[Figure]:
    client, times = _log_in(), []
    for length in (50, moves):
        sizes_data.store_long_game(length - 1)
        game = Game.objects.get()
        games.play(game_id=game.pk, seat=0, action=rules.Action.RESIGN, body={})
        path = f"/jaipur/games/{game.pk}/replay/?step={length - 5}"
        times.append(median(_spend(partial(_read, client, path, 20))[0] / 20 for _ in range(3)))
        game.delete()
    detail = f"{times[1] * 1000:.0f} ms against {times[0] * 1000:.0f} ms"
    yield Figure(
        f"A step of a replay, {moves:,} moves against 50", times[1] / times[0], "×", at_most=1.5, detail=detail
    )


def cast_backlog(actors: int, movies: int) -> Iterator[Figure]:
    """Movies pile up while there is no actor. Then all hold auditions in one turn, and all are cast in the next."""
    worlds.create(caller=OPERATOR, slug=SLUG, ruleset="career", seed=1)
    for number in range(movies):
        queue.append(slug=SLUG, requests=[Proposal(f"Movie {number}", "AB"[number % 2])])
        turns.play(slug=SLUG)
    cast = rongeurs_worlds.generate_names(actors)
    queue.append(slug=SLUG, requests=[Addition(name, "hamster", 1 + place % 997) for place, name in enumerate(cast)])
    turns.play(slug=SLUG)
    work = f"{actors:,} actors and {movies} movies"
    for kind, count in (("auditions", movies), ("cast", 2 * movies), ("released", movies)):
        yield _time(f"{work}: the turn of “{kind}”", partial(_play, kind, count), at_most=2)
        if kind == "auditions":
            yield _time(f"{work}: GET /movies", partial(_read, _log_in(), f"/worlds/{SLUG}/movies"))
    yield Figure(f"{work}: peak memory", peak_megabytes(), "MB", at_most=250)


def play_large_world(size: int) -> Iterator[Figure]:
    """One world serves both rule sets, since its entry is slow, and it grows old in one statement."""
    work = f"{size:,} characters"
    rongeurs_worlds.prepare(SLUG, "classic", 0)
    agent = _queue_cast(size)
    yield _time(f"{work}: all enter", partial(_play, "entered", size))
    yield _time(f"{work}: a steady turn", partial(rongeurs_worlds.play, SLUG, population=size))

    World.objects.filter(slug=SLUG).update(ruleset="career")
    World.objects.get_by_slug(SLUG).movies.create(title="Crowd", type="A", entered_on_turn=2)
    yield _time(f"{work}: a career turn, with fees and auditions", partial(_play, "feePaid", (size + 2) // 3))
    client = _log_in()
    for place, paths in _list_reads(size, Character.objects.get(name=agent)).items():
        spent = {path: _spend(partial(_read, client, path))[0] for path in paths}
        slowest = sorted(spent, key=spent.__getitem__, reverse=True)[:3]
        detail = ", ".join(f"{path} {spent[path]:.2f} s" for path in slowest)
        yield Figure(f"{work}: the slowest of {len(paths)} {place}", spent[slowest[0]], "s", detail=detail)

    Character.objects.update(reputation=15)
    yield _time(f"{work}: a career turn that casts, and eliminates all", partial(_play, "eliminated", size))
    yield Figure(f"{work}: peak memory", peak_megabytes(), "MB", at_most=1000)


def _queue_cast(size: int) -> str:
    """Queue equal thirds of the types, with a contact for each agent, and return an agent's name."""
    names, types = rongeurs_worlds.generate_names.__wrapped__(size), rongeurs_worlds.TYPES
    for start in range(0, size, REQUESTS_A_POST):
        part = names[start : start + REQUESTS_A_POST]
        additions = [Addition(name, types[place % 3], 1 + place % 40) for place, name in enumerate(part)]
        queue.append(slug=SLUG, requests=[*additions, *map(ContactRequest, part[1::3], part[2::3])])
    return names[1]


def _list_reads(size: int, agent: Character) -> dict[str, list[str]]:
    world, movie = f"/worlds/{SLUG}", agent.world.movies.get()
    api = [f"characters?limit=50&offset={size - 50}", f"hamstagram/{agent}", f"rattedin/{agent}", "movies"]
    api += [f"turns/1?limit=50&offset={size}", f"turns/1?limit=50&offset={size // 4}&kind=signed"]
    pages = ["", "cast/?page=99999", "cast/?sort=name", "cast/?sort=left", "cast/?q=abc", "cast/?movie=Crowd"]
    pages += ["chronicle/?turn=1", "movies/", f"cast/{agent}/"]
    admin = ["character/", "character/?q=abc", f"character/{agent.pk}/change/", f"movie/{movie.pk}/change/"]
    admin += ["hamstagramaccount/", "rattedincontact/", "turnevent/", f"world/{agent.world_id}/change/"]
    return {
        "reads of the API": [f"{world}/{path}" for path in api],
        "pages of the dashboard": [f"/rongeurs{world}/{path}" for path in pages],
        "pages of the admin": [f"/admin/rongeurs/{path}" for path in admin],
        "whole list": [f"{world}/characters"],
    }


def _play(kind: str, count: int) -> None:
    counts = turns.play(slug=SLUG).counts
    assert counts[kind] == count, counts


def _log_in() -> Client:
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.create_user("staff", is_staff=True))
    return client


def _read(client: Client, path: str, times: int = 1) -> None:
    for _ in range(times):
        answer = client.get(path)
        assert answer.status_code == 200, path
        assert sum(map(len, answer))


def _time(work: str, act: Callable[[], object], at_most: float | None = None) -> Figure:
    spent, waited = _spend(act)
    return Figure(work, spent, "s", at_most=at_most, detail=f"{waited:.1f} s by the clock; {peak_megabytes():.0f} MB")


def _spend(act: Callable[[], object]) -> tuple[float, float]:
    """Return the seconds that it took of the processor, and those by the clock."""
    before = _read_processor_time()
    waited = seconds(act)
    return _read_processor_time() - before, waited


def _read_processor_time() -> float:
    backend = 0.0
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        with suppress(OSError):
            name, _, fields = Path(f"/proc/{connection.connection.info.backend_pid}/stat").read_text().rpartition(")")
            if "postgres" in name:
                backend = sum(map(int, fields.split()[11:13])) / os.sysconf("SC_CLK_TCK")
    return time.process_time() + backend
