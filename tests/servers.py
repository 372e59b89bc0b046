"""The real server, in processes of its own, for tests and benchmarks."""

import atexit
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import requests

ROOT = Path(__file__).resolve().parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def find_program(name):
    """Debian keeps servers in a folder that is only on root's PATH."""
    return shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


def postgres_url():
    """The PostgreSQL server that this run was given, if any."""
    url = os.environ.get("DATABASE_URL", "")
    return url if url.startswith("postgres") else None


@contextmanager
def empty_database(server_url, template="template1"):
    name = f"ludotheque_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(server_url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Server:
    """One data folder and one port. It can be stopped, killed and started again."""

    def __init__(self, folder, *, workers=1, program=(sys.executable, ROOT / "manage.py"), **variables):
        self.program = program
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.workers = workers
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        ours = ("LUDOTHEQUE_", "DJANGO_", "DATABASE_URL")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment = inherited | {"LUDOTHEQUE_DATA_DIR": str(self.data)} | variables

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def admin_password(self):
        return re.search(r"with the password (\S+)", self.log)[1]

    def spawn(self, *arguments, **options):
        command = [*self.program, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True, **options)

    def manage(self, *arguments, check=True):
        """Run a management command on this server's data."""
        with self.spawn(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            result = subprocess.CompletedProcess(arguments, None, *process.communicate())
        result.returncode = process.returncode
        assert not check or result.returncode == 0, result.stderr
        return result

    def launch(self, *arguments, command=None):
        with (self.folder / "log").open("a") as log:
            serve = command or ["serve", "--port", self.port, "--workers", self.workers]
            self.process = self.spawn(*serve, *arguments, stdout=log, stderr=log, start_new_session=True)

    def wait_until_ready(self):
        def answers():
            assert self.process.poll() is None, self.log
            with suppress(requests.ConnectionError):
                return self.request("GET", "/health").ok

        wait_for(answers, seconds=120)

    def start(self, *arguments):
        self.launch(*arguments)
        self.wait_until_ready()

    @contextmanager
    def run_work(self):
        with (self.folder / "log").open("a") as log:
            process = self.spawn("work", stdout=log, stderr=log, start_new_session=True)
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(90)

    def kill(self):
        """End every process of this server at once, as a power cut would."""
        if self.process is None:
            return
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.process = None
        wait_for(lambda: not self.is_listening())

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def request(self, method, path, body=None, **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.url + path, json=body, timeout=90, allow_redirects=False, **options)

    def call(self, method, path, body=None, **options):
        """The JSON of a request that must succeed."""
        answer = self.request(method, path, body, **options)
        assert answer.ok, f"{method} {path}: {answer.status_code} {answer.text}"
        return answer.json() if answer.content else None


@cache
def migrate_template(server_url):
    """Migrate one database for this whole run, since each server would take seconds to. Return its name or folder."""
    stack = ExitStack()
    atexit.register(stack.close)
    url = stack.enter_context(empty_database(server_url)) if server_url else ""
    template = Server(stack.enter_context(tempfile.TemporaryDirectory(prefix="ludotheque-template-")), DATABASE_URL=url)
    template.manage("migrate")
    return url.rpartition("/")[2] or template.data


@contextmanager
def new_server(*, start=True, **options):
    """A server on empty data: on PostgreSQL if this run has one, unless `DATABASE_URL` is passed ("" for SQLite)."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="ludotheque-server-"))
        if postgres_url() and "DATABASE_URL" not in options:
            template = migrate_template(postgres_url()) if start else "template1"
            options["DATABASE_URL"] = stack.enter_context(empty_database(postgres_url(), template))
        server = Server(folder, **options)
        if start and not options.get("DATABASE_URL"):
            shutil.copytree(migrate_template(None), server.data)
        stack.callback(server.kill)
        if start:
            server.start()
        yield server


def one_line(result):
    """All that a failed command printed."""
    assert result.returncode == 1, result.stdout
    (line,) = result.stderr.splitlines()
    return line


def wait_for(condition, seconds=60):
    """Poll until `condition()` is true, and return it. The limit only keeps a broken run from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result
