"""Release 0.1.0, taken from this repository's history, to measure beside today's code."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.servers import ROOT

COMMIT = "013dddd"


@contextmanager
def check_out_release() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="ludotheque-release-") as folder:
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        yield Path(folder)
