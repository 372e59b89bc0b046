"""Release 0.1.0, taken from this repository's history, to measure beside today's code."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.processes import databases, empty_site
from tests.servers import ROOT, Server

COMMIT = "013dddd"


@contextmanager
def check_out_release() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="ludotheque-release-") as folder:
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        yield Path(folder)


def start_pairs() -> Iterator[tuple[str, Server, Server]]:
    """For each database, yield its name, today's server and the release's, each with two workers and empty data."""
    with check_out_release() as folder:
        for database, url in databases():
            program = (sys.executable, folder / "manage.py")
            with empty_site(url, workers=2) as ours, empty_site(url, workers=2, program=program) as released:
                ours.start()
                released.start()
                yield database, ours, released
