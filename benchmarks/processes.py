"""Fresh processes and empty databases for a measurement, so that caches are cold and peak memory is its own."""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import django
from django.core.management import call_command

from tests import postgres
from tests.servers import Server, empty_database, new_server, postgres_url

_Result = TypeVar("_Result")


def in_new_process(work: Callable[..., _Result], *arguments: Any) -> _Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def databases() -> Iterator[tuple[str, str]]:
    """Yield each available kind of database with its server's URL, which is empty for SQLite."""
    yield "SQLite", ""
    if url := postgres_url():
        yield "PostgreSQL", url
    elif postgres.find_programs():
        with postgres.throwaway_postgres() as running:
            yield "PostgreSQL", running.url


@contextmanager
def empty_site(server_url: str, **options: Any) -> Iterator[Server]:
    """Give a server that is not started yet, on an empty database of the kind that `databases` gave."""
    with (
        empty_database(server_url) if server_url else nullcontext("") as url,
        new_server(start=False, DATABASE_URL=url, **options) as server,
    ):
        yield server


class Usage(NamedTuple):
    processes: int
    cpu_seconds: float
    megabytes: float


def read_usage(site: Server) -> Usage:
    """Add up the processor time and the resident memory of all a server's processes."""
    rows = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            rows.append(path.read_text().rpartition(")")[2].split())
    ours = [row for row in rows if int(row[2]) == site.process.pid]
    ticks, pages = sum(int(row[11]) + int(row[12]) for row in ours), sum(int(row[21]) for row in ours)
    return Usage(len(ours), ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 2**20)


def set_up_django(environment: dict[str, str]) -> None:
    """Within `in_new_process`, use a site's data directly, given its `environment`. Import models after this."""
    os.environ.update({"DJANGO_SETTINGS_MODULE": "config.settings"} | environment)
    django.setup()
    call_command("migrate", verbosity=0)
