"""Long lists, repeated pictures, backups of large rows and large deletions, each at its full size on a real server.

The cap on memory is a thread that reads each process's peak from /proc, and kills one that has passed it. A limit on
the address space would also count what threads and allocators reserve and never touch. It needs 7 GB of disk.
"""

import base64
import os
import re
import secrets
import signal
import sqlite3
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.processes import databases, empty_site, in_new_process, set_up_django
from benchmarks.report import Figure, seconds
from tests.hosting import wire
from tests.hosting.crowd import at_once
from tests.mapeditor.builders import map_body
from tests.servers import Server, wait_for

MAPS, REVISIONS, CHARACTERS, MOVES, ABSENT_READERS = 2000, 1000, 300_000, 50_000, 100
TARGET_MB, CAP_MB = 250, 400
# The block repeats within the reach of zip's compression, which keeps a backup small, but beyond PostgreSQL's.
PICTURE = "data:image/png;base64," + base64.b64encode(secrets.token_bytes(15_000)).decode() * 150


def measure() -> Iterator[Figure]:
    for database, url in databases():
        for case in (_read_maps, _use_large_world, _repeat_picture, _vary_picture, _delete_game):
            with empty_site(url) as site:
                for figure in case(site):
                    yield Figure(**vars(figure) | {"work": f"{figure.work}, {database}"})


def _read_maps(site: Server) -> Iterator[Figure]:
    _fill(site, "store_maps", MAPS)
    site.start()
    for count in (1, 4):
        yield _read_at_once(site, f"{MAPS:,} maps, {count} at once", "/game-manager", count)


def _use_large_world(site: Server) -> Iterator[Figure]:
    _fill(site, "store_world", CHARACTERS)
    site.start()
    yield _read_at_once(site, f"{CHARACTERS:,} characters, 4 at once", "/worlds/large/characters", 4)
    yield _read_at_once(site, "Their first turn's events", "/worlds/large/turns/1?limit=1000000", 1)
    yield from _delete(site, "Deleting their world", "/worlds/large", "rongeurs_world WHERE deleted IS NOT NULL")


def _repeat_picture(site: Server) -> Iterator[Figure]:
    site.start()
    body = map_body(imageUrl=PICTURE, _id="0" * 24)
    for number in range(REVISIONS):
        assert site.request("PUT", "/game-manager", body, headers={"Idempotency-Key": str(number)}).ok
    yield Figure(f"The database after {REVISIONS:,} keyed saves with one 3 MB picture", _weigh_database(site), "MB")

    def leave_unread() -> None:
        readers = []
        for _ in range(ABSENT_READERS):
            readers.append(wire.send(site, "GET", "/game-manager/Keep", {}))
            wait_for(lambda: readers[-1].is_answered)
        time.sleep(1)
        assert all(reader.read().data["imageUrl"] == PICTURE for reader in readers)

    yield _run_capped(f"{ABSENT_READERS} readers of that map that take nothing", site.process, leave_unread)
    site.stop()
    # Going back before this migration gives each revision its own copy, as release 0.1.0 stored it.
    site.manage("migrate", "mapeditor", "0002")
    yield _run_command(site, "A backup of those revisions as 0.1.0 stored them", "backup", "old.zip")
    yield _run_command(site, "Migrating them", "migrate")
    yield Figure("The database after that", _weigh_database(site), "MB")
    yield _run_command(site, "Restoring that backup", "restore", "old.zip", "--force")
    site.start()
    assert site.call("GET", f"/api/maps/{body['_id']}/revisions/{REVISIONS}")["imageUrl"] == PICTURE
    yield from _delete(site, "Deleting that map", "/game-manager/Keep", "mapeditor_map")


def _vary_picture(site: Server) -> Iterator[Figure]:
    _fill(site, "store_revisions", REVISIONS, PICTURE)
    yield _run_command(site, f"A backup of {REVISIONS:,} different 3 MB pictures", "backup", "large.zip")
    site.start()
    yield _time_others(site, "Deleting their author", partial(_fill, site, "delete_author"))
    yield from _delete(site, "Deleting their map", "/game-manager/Keep", "mapeditor_map")
    assert not _query(site, "SELECT count(*) FROM core_storedtext")
    site.stop()
    yield _run_command(site, "Restoring that backup", "restore", "large.zip", "--force")
    assert _query(site, "SELECT count(*) FROM core_storedtext") == REVISIONS


def _delete_game(site: Server) -> Iterator[Figure]:
    _fill(site, "store_long_game", MOVES)
    site.start()
    yield from _delete(site, f"Deleting a Jaipur game of {MOVES:,} moves", "/games/1", "jaipur_move")


def _fill(site: Server, function: str, *arguments: Any) -> None:
    in_new_process(_call_with_django, site.environment, function, *arguments)


def _call_with_django(environment: dict[str, str], function: str, *arguments: Any) -> None:
    set_up_django(environment)
    from benchmarks import sizes_data

    getattr(sizes_data, function)(*arguments)


def _read_at_once(site: Server, work: str, path: str, count: int) -> Figure:
    def read() -> None:
        with closing(HTTPConnection("127.0.0.1", site.port)) as client:  # On a busy machine this takes minutes.
            client.request("GET", path)
            answer = client.getresponse()
            size = sum(map(len, iter(lambda: answer.read(2**20), b"")))
        assert size == int(answer.headers["Content-Length"]) > 10**7

    return _run_capped(work, site.process, lambda: at_once([read] * count))


def _run_command(site: Server, work: str, *arguments: str) -> Figure:
    with site.spawn(*arguments, stdout=subprocess.DEVNULL, start_new_session=True) as process:
        figure = _run_capped(work, process, process.wait)
    assert process.returncode == 0, work
    return figure


def _run_capped(work: str, leader: "subprocess.Popen[str]", act: Callable[[], object]) -> Figure:
    """Report the highest peak of memory among the processes of the leader's group, since they started."""
    peaks = [0.0]

    def look() -> None:
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError, IndexError):
                if os.getpgid(int(folder.name)) == leader.pid:
                    peaks.append(int(re.findall(r"VmHWM:\s*(\d+)", (folder / "status").read_text())[0]) / 1024)
                    if peaks[-1] > CAP_MB:
                        os.kill(int(folder.name), signal.SIGKILL)

    with _repeat(look):
        taken = seconds(act)
    return Figure(work, max(peaks), "MB", at_most=TARGET_MB, detail=f"{taken:.1f} s")


def _delete(site: Server, work: str, path: str, leftovers: str) -> Iterator[Figure]:
    def delete() -> None:
        site.call("DELETE", path)
        wait_for(lambda: not _query(site, f"SELECT count(*) FROM {leftovers}"), seconds=600)

    yield _time_others(site, work, delete)
    if not site.environment["DATABASE_URL"]:
        site.call("POST", "/turn")
        yield Figure(f"{work}: the WAL afterwards", _weigh(site, "*-wal"), "MB", at_most=16)


def _time_others(site: Server, work: str, act: Callable[[], object]) -> Figure:
    waits: list[float] = []
    site.call("POST", "/turn")
    with _repeat(lambda: waits.append(seconds(lambda: site.call("POST", "/turn")))):
        taken = seconds(act)
    return Figure(f"{work}: another writer's longest wait", max(waits), "s", at_most=1, detail=f"{taken:.1f} s in all")


@contextmanager
def _repeat(act: Callable[[], object]) -> Iterator[None]:
    """Act twenty times a second until the block has ended, and once more."""
    has_ended = threading.Event()

    def run() -> None:
        while not has_ended.wait(0.05):
            act()
        act()

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run)
        try:
            yield
        finally:
            has_ended.set()
        running.result()


def _query(site: Server, statement: str) -> int:
    url = site.environment["DATABASE_URL"]
    database: Any = psycopg.connect(url) if url else sqlite3.connect(site.data / "ludotheque.sqlite3")
    with closing(database):
        return int(database.execute(statement).fetchone()[0])


def _weigh_database(site: Server) -> float:
    if site.environment["DATABASE_URL"]:
        return _query(site, "SELECT pg_database_size(current_database())") / 2**20
    return _weigh(site, "ludotheque.sqlite3*")


def _weigh(site: Server, pattern: str) -> float:
    return sum(path.stat().st_size for path in site.data.glob(pattern)) / 2**20
