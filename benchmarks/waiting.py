"""Reads that wait: how soon they wake, what they cost while idle, and how many open tables they carry."""

import asyncio
import json
import resource
import statistics
import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any
from urllib.parse import urlencode

from benchmarks import workloads
from benchmarks.load import Client, run_for
from benchmarks.processes import read_usage
from benchmarks.release import start_pairs
from benchmarks.report import Figure
from jaipur import rules
from tests.hosting.crowd import at_once
from tests.hosting.logins import log_in
from tests.hosting.wire import send
from tests.servers import Server, new_server

TABLES, RELEASE_TABLES = 400, 100
OPENING_SECONDS, TABLE_SECONDS, MOVE_SECONDS = 10, 20, 5
# The release's table asks this often, so its opponents cannot see a move sooner, however idle the server is.
RELEASE_POLL_SECONDS = 0.6
IDLE_READS, WAIT_SECONDS, HELD_SECONDS = 2000, 25, 15
LOGINS = 30
_CSRF = {"Cookie": f"csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}


def measure() -> Iterator[Figure]:
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * IDLE_READS, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    for database, ours, released in start_pairs():
        url = ours.environment["DATABASE_URL"] or f"sqlite:///{ours.data}/ludotheque.sqlite3"
        with new_server(DATABASE_URL=url, start=False) as second:
            second.start("--no-work")
            for name, reader in (("two workers", ours), ("two servers", second)):
                delay = statistics.median(asyncio.run(_time_wakes(ours, reader))) * 1000
                yield Figure(f"From a move to the opponent's view, {name}, {database}", delay, "ms", at_most=50)
        yield from _measure_idle_reads(database, ours)
        yield _measure_held_reads(database, ours)
        for name, site, tables in (("", ours, TABLES), (" of the release", released, RELEASE_TABLES)):
            delays, cores = asyncio.run(_play_tables(site, tables))
            detail = f"{len(delays):,} moves; the server took {cores:.2f} of a core"
            p95, target = statistics.quantiles(delays, n=20)[-1] * 1000, 300 if site is ours else None
            yield Figure(f"{tables} open tables{name}, {database}: p95", p95, "ms", at_most=target, detail=detail)
        slowest, old = (_time_reads_during_logins(site) * 1000 for site in (ours, released))
        yield Figure(
            f"The slowest read during {LOGINS} logins, {database}", slowest, "ms", detail=f"release: {old:.0f} ms"
        )


def _start_game(site: Server, seed: int = workloads.SEED) -> str:
    return f"/games/{site.call('POST', '/games', {'name': 'table', 'seed': seed, 'rounds': 3})['id']}"


async def _time_wakes(mover: Server, reader: Server) -> list[float]:
    """Open new connections for each move, so that about half of the pairs fall on two workers."""
    game, delays = _start_game(mover), []
    for seat, move in workloads.record_moves(mover):
        opponent, path = Client(reader.port), f"{game}/players/{1 - seat}"
        seen = asyncio.create_task(opponent.await_change(path, (await opponent.ask("GET", path)).etag))
        await asyncio.sleep(0.05)
        await Client(mover.port).ask("POST", f"{game}/players/{seat}/{move['action']}", move)
        answered = time.perf_counter()
        await seen
        delays.append(time.perf_counter() - answered)
    return delays


def _measure_idle_reads(database: str, site: Server) -> Iterator[Figure]:
    """Begin the reads over one wait's length, and measure over the next, so that each is answered and renewed once."""
    games = [_start_game(site) for _ in range(IDLE_READS // 10)]
    seats = [(f"{game}/players/0", site.request("GET", f"{game}/players/0").headers["ETag"]) for game in games]
    usages = [read_usage(site)]

    async def wait(number: int) -> None:
        await asyncio.sleep(WAIT_SECONDS * number / IDLE_READS)
        await Client(site.port).await_change(*seats[number % len(seats)])

    async def sample() -> None:
        for _ in range(2):
            await asyncio.sleep(WAIT_SECONDS)
            usages.append(read_usage(site))

    asyncio.run(run_for(2 * WAIT_SECONDS + 1, [sample(), *map(wait, range(IDLE_READS))]))
    before, first, last = usages
    work = f"{IDLE_READS:,} idle reads that wait {WAIT_SECONDS} s, {database}"
    yield Figure(work, 100 * (last.cpu_seconds - first.cpu_seconds) / WAIT_SECONDS, "% of a core", at_most=15)
    yield Figure(work, last.megabytes - before.megabytes, "MB more", at_most=100)


def _measure_held_reads(database: str, site: Server) -> Figure:
    """Measure the holding alone, between the start of the reads and the end of the first one's wait."""
    path = f"{_start_game(site)}/players/0"
    headers = {"If-None-Match": site.request("GET", path).headers["ETag"], "Prefer": "wait=55"}
    reads = [send(site, "GET", path, headers) for _ in range(IDLE_READS)]
    time.sleep(HELD_SECONDS)
    before = read_usage(site)
    time.sleep(HELD_SECONDS)
    share = 100 * (read_usage(site).cpu_seconds - before.cpu_seconds) / HELD_SECONDS
    site.call("POST", f"{path}/take-camels")
    assert {read.read().status for read in reads} == {200}
    return Figure(f"{IDLE_READS:,} reads while they are held, {database}", share, "% of a core", at_most=15)


async def _play_tables(site: Server, tables: int) -> tuple[list[float], float]:
    """Return the times from sending a move to the opponent's page having it, and the cores that the server took."""
    games = {_start_game(site, seed): _plan_moves(seed) for seed in range(tables)}
    draw, opened = Random(1), time.perf_counter() + OPENING_SECONDS
    first_moves = {game: opened + draw.uniform(0, MOVE_SECONDS) for game in games}
    seen: dict[tuple[str, int], float] = {}
    usages = []

    async def play(game: str, seat: int) -> None:
        """Act as a page does. It drops its waiting read, and so that connection, when it sends a move."""
        await asyncio.sleep(draw.uniform(0, OPENING_SECONDS - 1))
        client, path = Client(site.port), f"/jaipur{game}/players/{seat}/"
        state = json.loads((await client.ask("GET", f"{path}state/")).body)
        for number, (mover, move) in enumerate(games[game]):
            change = client.await_change(f"{path}state/", state["etag"], RELEASE_POLL_SECONDS)
            if mover == seat:
                with suppress(TimeoutError):
                    await asyncio.wait_for(change, first_moves[game] + number * MOVE_SECONDS - time.perf_counter())
                client.close()
                answer = await client.ask("POST", f"{path}play/?{_pick_cards(move)}", headers=_CSRF)
            else:
                answer = await change
                seen[game, number] = time.perf_counter()
            state = json.loads(answer.body)

    async def sample() -> None:
        await asyncio.sleep(OPENING_SECONDS)
        usages.append(read_usage(site))

    await run_for(OPENING_SECONDS + TABLE_SECONDS, [sample(), *(play(game, seat) for game in games for seat in (0, 1))])
    # A move counts from when it was due, and one that nobody has seen yet counts until now.
    now, numbers = time.perf_counter(), range(TABLE_SECONDS // MOVE_SECONDS)
    delays = [seen.get((game, n), now) - first_moves[game] - n * MOVE_SECONDS for game in games for n in numbers]
    return delays, (read_usage(site).cpu_seconds - usages[0].cpu_seconds) / TABLE_SECONDS


def _plan_moves(seed: int) -> list[tuple[int, Any]]:
    """Return the first moves of a seeded game. Each table has its own, so that no cache is hit more than in life."""
    position, draw, moves = rules.new_match(3, Random(f"{seed}/1")).position, Random(seed), []
    for _ in range(TABLE_SECONDS // MOVE_SECONDS + 2):
        seat = position.turn
        legal = rules.legal_moves(rules.build_knowledge(position, seat))
        action = draw.choice(sorted({move.action for move in legal}))
        move = draw.choice([move for move in legal if move.action == action])
        moves.append((seat, rules.write_move(move)))
        position = rules.apply(position, seat, move)[0]
    return moves


def _pick_cards(move: dict[str, Any]) -> str:
    picks = {
        "take-good": {"market": move.get("good")},
        "take-camels": {"market": "camel"},
        "sell": {"own": [move.get("good")] * move.get("count", 0)},
        "exchange": {"market": move.get("take"), "own": move.get("give")},
    }
    return urlencode(picks[move["action"]], doseq=True)


def _time_reads_during_logins(site: Server) -> float:
    password, ended = site.admin_password, []

    def read() -> float:
        slowest = 0.0
        while len(ended) < LOGINS:
            started = time.perf_counter()
            site.call("GET", "/api/games/test")
            slowest = max(slowest, time.perf_counter() - started)
            time.sleep(0.02)
        return slowest

    def log_in_once() -> None:
        try:
            assert log_in(site, password, {}).status_code == 302
        finally:
            ended.append(True)

    return at_once([read, *[log_in_once] * LOGINS])[0]
