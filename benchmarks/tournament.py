"""A round robin of programs that answer at once, each waiting on its list of tables."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks.load import Client
from benchmarks.processes import databases, empty_site, read_usage
from benchmarks.report import Figure
from tests.servers import Server

PROGRAMS, MOVE_SECONDS = 30, 5
# Making an account hashes a password, which would take longer than many games.
_ADD_ACCOUNTS = """
from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token
for number in range({count}):
    print(Token.objects.create(user=User.objects.create_user(f"program{{number}}")).key)
"""


def measure(programs: int = PROGRAMS) -> Iterator[Figure]:
    for database, url in databases():
        with empty_site(url, workers=2) as site:
            site.start()
            yield from _hold_tournament(database, site, programs)


def _hold_tournament(database: str, site: Server, programs: int) -> Iterator[Figure]:
    tokens = site.manage("shell", "-v", 0, "-c", _ADD_ACCOUNTS.format(count=programs)).stdout.split()
    accounts = [{"Authorization": f"Token {token}"} for token in tokens]
    options = {"name": "Benchmark", "game": "jaipur", "gamesPerPair": 1, "moveSeconds": MOVE_SECONDS}
    address = f"/api/tournaments/{site.call('POST', '/api/tournaments', options)['id']}"
    for account in accounts:
        site.call("POST", f"{address}/join", headers=account)
    before, started = read_usage(site), time.perf_counter()
    waits = asyncio.run(_play_all(site.port, address, accounts))
    seconds, after = time.perf_counter() - started, read_usage(site)
    games = site.call("GET", address)["games"]
    reasons = Counter(site.call("GET", game["path"])["result"]["reason"] for game in games)
    work = f"A round robin of {programs} programs, {len(games)} games, {database}"
    cost = 1000 * (after.cpu_seconds - before.cpu_seconds) / len(waits)
    yield Figure(work, seconds, "s", detail=f"{len(waits):,} moves, at {cost:.1f} ms of the server's processor each")
    detail = f"the slowest move took {max(waits):.2f} s from its program's hearing of its turn"
    yield Figure(work, reasons["time"], f"losses on a {MOVE_SECONDS} s clock", at_most=0, detail=detail)


async def _play_all(port: int, address: str, accounts: list[dict[str, str]]) -> list[float]:
    waits: list[float] = []
    async with asyncio.TaskGroup() as group:
        programs = [group.create_task(_play(port, each, Random(seed), waits)) for seed, each in enumerate(accounts)]
        # The list is read, and not the cross-table, so that following the tournament adds little to its load.
        client = Client(port)
        await client.ask("POST", f"{address}/start")
        answer = await client.ask("GET", "/api/tournaments")
        while json.loads(answer.body)[-1]["status"] != "finished":
            answer = await client.await_change("/api/tournaments", answer.etag)
        for program in programs:
            program.cancel()
    return waits


async def _play(port: int, account: dict[str, str], draw: Random, waits: list[float]) -> None:
    """Play a kind of move at random, then one move of that kind."""
    client, etag = Client(port), '""'
    while True:
        answer = await client.ask("GET", "/api/me/tables", None, account | {"If-None-Match": etag, "Prefer": "wait=25"})
        etag, heard = answer.etag, time.perf_counter()
        for seat in [table["path"] for table in json.loads(answer.body or "[]") if table["yourTurn"]]:
            if legal := json.loads((await client.ask("GET", f"{seat}/moves", None, account)).body):
                action = draw.choice(sorted({move["action"] for move in legal}))
                move = draw.choice([move for move in legal if move["action"] == action])
                try:
                    await client.ask("POST", f"{seat}/{action}", move, account)
                except AssertionError as refusal:
                    if "GAME_OVER" not in str(refusal):  # A loss on time is a figure, and does not end the run.
                        raise
                waits.append(time.perf_counter() - heard)
