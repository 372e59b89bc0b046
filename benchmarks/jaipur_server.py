"""Whether other requests stay prompt while hard bots think, how soon those answer, and in how much memory."""

import asyncio
import json
import statistics
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks import load
from benchmarks.processes import Usage, databases, empty_site, in_new_process, read_usage
from benchmarks.release import start_pairs
from benchmarks.report import Figure
from tests.servers import Server, wait_for

GAMES = 4
PASSES = 5
READS = 3000
CROWD, CROWD_SECONDS = 30, 15


def measure() -> Iterator[Figure]:
    for database, url in databases():
        # The site has one worker, so that the reads and the bots' games are sure to share a process.
        with empty_site(url, workers=1) as site:
            site.start()
            yield from _measure_site(site, database)
    for pair in start_pairs():
        yield from _compare_crowds(*pair)


def _measure_site(site: Server, database: str) -> Iterator[Figure]:
    game = site.call("POST", "/games", {"name": "bystander"})["id"]
    script = [load.request("GET", f"/games/{game}/players/0")] * READS
    # The reader has a process of its own, or it would also be timing the players' threads.
    read = partial(in_new_process, load.send, site.port, [script])
    read()
    quiet, busy, answers = [], [], []
    for _ in range(PASSES):
        quiet.append(read())
        done, waits = threading.Event(), [[] for _ in range(GAMES)]
        with ThreadPoolExecutor(GAMES) as pool:
            players = [pool.submit(_keep_a_bot_thinking, site, done, each) for each in waits]
            try:
                wait_for(lambda waits=waits: all(waits))
                busy.append(read())
            finally:
                done.set()
        for player in players:
            player.result()
        answers += [wait for each in waits for wait in each]

    work = f"Jaipur, while {GAMES} hard bots think ({database})"
    usual, slowed = (statistics.median(wait for run in runs for wait in run.waits) * 1000 for runs in (quiet, busy))
    yield Figure(
        f"{work}: a read's median", slowed / usual, "× quiet", at_most=1.5, detail=f"{slowed:.2f} and {usual:.2f} ms"
    )
    yield Figure(
        f"{work}: a read's p99",
        load.p99(busy) * 1000,
        "ms",
        at_most=50,
        detail=f"{load.p99(quiet) * 1000:.2f} ms when quiet",
    )
    yield Figure(f"{work}: failed reads", sum(run.errors for run in busy), "errors", at_most=0)
    detail = f"median {statistics.median(answers):.2f} s of {len(answers)} moves, first starts included"
    yield Figure(f"{work}: the slowest bot move", max(answers), "s", at_most=2, detail=detail)


def _keep_a_bot_thinking(site: Server, done: threading.Event, waits: list[float]) -> None:
    """Answer the bot at once, game after game, and note how long each of its moves took to show."""
    while not done.is_set():
        seat = f"/games/{site.call('POST', '/games', {'name': 'busy', 'opponent': 'hard'})['id']}/players/0"
        while not done.is_set() and (moves := site.call("GET", f"{seat}/moves")):
            started = time.perf_counter()
            answer = site.request("POST", f"{seat}/{moves[0]['action']}", moves[0])
            while answer.json()["status"] == "playing" and answer.json()["currentPlayerIndex"] == 1:
                answer = site.request(
                    "GET", seat, headers={"If-None-Match": answer.headers["ETag"], "Prefer": "wait=55"}
                )
            waits.append(time.perf_counter() - started)


def _compare_crowds(database: str, ours: Server, released: Server) -> Iterator[Figure]:
    work = f"Jaipur, {CROWD} games against hard ({database})"
    (waits, usage), (old_waits, old_usage) = (asyncio.run(_play_crowd(site)) for site in (ours, released))
    detail = " against ".join(f"{each.megabytes:.0f} MB in {each.processes} processes" for each in (usage, old_usage))
    yield Figure(f"{work}: memory", usage.megabytes / old_usage.megabytes, "× the release", at_most=0.5, detail=detail)
    for name, cut in (("median", 9), ("p95", 18)):
        new, old = (statistics.quantiles(each, n=20)[cut] for each in (waits, old_waits))
        yield Figure(
            f"{work}: {name} wait", new / old, "× the release", at_most=1, detail=f"{new:.2f} against {old:.2f} s"
        )


async def _play_crowd(site: Server) -> tuple[list[float], Usage]:
    """Answer each bot at once. The release, which cannot wait, is asked ten times a second."""
    waits: list[float] = []

    async def play() -> None:
        client = load.Client(site.port)
        while True:
            game = json.loads((await client.ask("POST", "/games", {"name": "crowd", "opponent": "hard"})).body)
            seat = f"/games/{game['id']}/players/0"
            while moves := json.loads((await client.ask("GET", f"{seat}/moves?limit=1")).body):
                started = time.perf_counter()
                answer = await client.ask("POST", f"{seat}/{moves[0]['action']}", moves[0])
                if (view := json.loads(answer.body))["status"] == "playing" and view["currentPlayerIndex"] == 1:
                    await client.await_change(seat, answer.etag, pause=0.1)
                    waits.append(time.perf_counter() - started)

    await load.run_for(CROWD_SECONDS, [play() for _ in range(CROWD)])
    usage = read_usage(site)
    await asyncio.sleep(2)  # The last bots end their searches.
    return waits, usage
