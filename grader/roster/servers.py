"""This module starts and ends the servers of the rows that have a command."""

import os
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, cast

from rich.text import Text

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from grader.engine.text import make_printable
from grader.roster.students import Student

OUTPUT_BYTES = 20_000
STOP_SECONDS = 3
# These hold the teacher's secrets, or would point a student's own Django at our settings.
HIDDEN_VARIABLES = ("LUDOTHEQUE_", "DATABASE_URL", "PGPASSWORD", "DJANGO_SETTINGS_MODULE")


class PortTaken(Refusal):
    """Something else listens where the student's server should, which is not the student's fault."""


class NotStarted(Refusal):
    """The student's command started no server."""


class StudentServer:
    """A student's command runs once, in a process group of its own. `stop` may be called from any thread."""

    def __init__(self, student: Student) -> None:
        self.student = student
        self._process: subprocess.Popen[bytes] | None = None
        self._reader = threading.Thread(target=self._read_output, daemon=True)
        self._output = b""
        self._is_truncated = False
        self._is_stopped = False
        self._lock = threading.Lock()

    @property
    def output(self) -> str:
        """Return the end of what the command printed, without its colours."""
        lines = Text.from_ansi(self._output.decode(errors="replace").replace("\r\n", "\n")).plain.split("\n")
        text = "\n".join(make_printable(line.expandtabs()) for line in lines).strip("\n")
        return f"…{text}" if self._is_truncated else text

    def start(self, seconds: float) -> None:
        address = self.student.address
        if _is_listening(address):
            why = Phrase("Another program already listens on port {port}, so the command was not run.", port=address[1])
            raise PortTaken("PORT_TAKEN", why)
        process = self._spawn()
        _wait_for(lambda: _is_serving(address) or self._has_ended(process), seconds)
        if _is_serving(address):
            return
        if self._has_ended(process):
            why = Phrase(
                "The command ended with status {status} before anything listened on port {port}.",
                status=process.returncode,
                port=address[1],
            )
        else:
            why = Phrase("Nothing listened on port {port} within {seconds:g} s.", port=address[1], seconds=seconds)
        raise NotStarted("NOT_STARTED", why)

    def stop(self) -> None:
        with self._lock:
            process, self._process, self._is_stopped = self._process, None, True
            if process is None:
                return
            _signal_group(process, signal.SIGTERM)
            _wait_for(lambda: process.poll() is not None and not _signal_group(process, 0), STOP_SECONDS)
            _signal_group(process, signal.SIGKILL)
            with suppress(subprocess.TimeoutExpired):
                process.wait(STOP_SECONDS)
            cast(IO[bytes], process.stdin).close()
            _wait_for(lambda: not _is_listening(self.student.address), STOP_SECONDS)
            self._reader.join(1)  # A process that has left the group may hold the pipe for ever.

    def _spawn(self) -> "subprocess.Popen[bytes]":
        variables = {name: value for name, value in os.environ.items() if not name.startswith(HIDDEN_VARIABLES)}
        with self._lock:
            if self._is_stopped:
                raise NotStarted("NOT_STARTED", Phrase("The grading was interrupted."))
            try:
                self._process = subprocess.Popen(
                    self.student.command,
                    shell=True,
                    cwd=self.student.folder,
                    env=variables | {"PORT": str(self.student.address[1])},
                    stdin=subprocess.PIPE,  # Some development servers quit when their input ends.
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    bufsize=0,
                    start_new_session=True,
                )
            except OSError as error:
                why = Phrase(
                    "The command cannot run in {folder} ({cause}).", folder=self.student.folder, cause=error.strerror
                )
                raise NotStarted("NOT_STARTED", why) from None
            self._pipe = cast(IO[bytes], self._process.stdout)
            self._reader.start()
            return self._process

    def _has_ended(self, process: "subprocess.Popen[bytes]") -> bool:
        """A command that succeeds may have left its server starting in the background."""
        status = process.poll()
        return status is not None and (status != 0 or not _signal_group(process, 0))

    def _read_output(self) -> None:
        with self._pipe:
            while chunk := self._pipe.read(65536):
                self._is_truncated |= len(self._output) + len(chunk) > OUTPUT_BYTES
                self._output = (self._output + chunk)[-OUTPUT_BYTES:]
                time.sleep(0.005)  # A server that prints without end must not take a core from the other rows.


def _signal_group(process: "subprocess.Popen[bytes]", number: int) -> bool:
    """Return whether the group had a process to receive the signal."""
    try:
        os.killpg(process.pid, number)
    except (ProcessLookupError, PermissionError):
        return False
    return True


def _is_listening(address: tuple[str, int]) -> bool:
    with suppress(OSError), socket.create_connection(address, timeout=1):
        return True
    return False


def _is_serving(address: tuple[str, int]) -> bool:
    """A container's port accepts connections before the server behind it does, and closes them at once."""
    with suppress(OSError), socket.create_connection(address, timeout=1) as connection:
        connection.settimeout(0.1)
        try:
            return bool(connection.recv(1))
        except TimeoutError:
            return True
    return False


def _wait_for(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
