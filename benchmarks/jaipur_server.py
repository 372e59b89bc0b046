"""Whether other requests stay prompt while hard bots think in four games, and how soon those bots answer."""

import statistics
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks import load
from benchmarks.processes import databases, empty_site, in_new_process
from benchmarks.report import Figure
from tests.servers import Server, wait_for

GAMES = 4
PASSES = 5
READS = 3000
POLL_SECONDS = 0.1


def measure() -> Iterator[Figure]:
    for database, url in databases():
        # The site has one worker, so that the reads and the bots' games are sure to share a process.
        with empty_site(url, workers=1) as site:
            site.start()
            yield from _measure_site(site, database)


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
        f"{work}: a read's median", slowed / usual, "× quiet", at_most=2, detail=f"{slowed:.2f} and {usual:.2f} ms"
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
            view = site.call("POST", f"{seat}/{moves[0]['action']}", moves[0])
            while view["status"] == "playing" and view["currentPlayerIndex"] == 1:
                time.sleep(POLL_SECONDS)
                view = site.call("GET", seat)
            waits.append(time.perf_counter() - started)
