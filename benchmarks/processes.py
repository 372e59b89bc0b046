"""Fresh processes and empty databases for a measurement, so that caches are cold and peak memory is its own."""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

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


def set_up_django(environment: dict[str, str]) -> None:
    """Within `in_new_process`, use a site's data directly, given its `environment`. Import models after this."""
    os.environ.update({"DJANGO_SETTINGS_MODULE": "config.settings"} | environment)
    django.setup()
    call_command("migrate", verbosity=0)
