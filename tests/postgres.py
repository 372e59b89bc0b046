"""A throwaway PostgreSQL server. `python -m tests.postgres COMMAND...` runs a command with DATABASE_URL set to one."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.servers import free_port


def find_programs():
    """Return the folder of initdb and pg_ctl, which Debian keeps off the PATH, or None."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return initdb and Path(initdb).parent


class Postgres:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync")

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c max_connections=300"
        self._run("pg_ctl", "start", "--wait", f"--log={self.folder}/log", f"--options={options}")

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate", check=False)

    def _run(self, program, *arguments, check=True):
        command = [find_programs() / program, f"--pgdata={self.folder}/data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL, check=check)


@contextmanager
def throwaway_postgres():
    with tempfile.TemporaryDirectory(prefix="ludotheque-postgres-") as folder:
        postgres = Postgres(folder)
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()


if __name__ == "__main__":
    with throwaway_postgres() as running:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": running.url})
    sys.exit(status)
