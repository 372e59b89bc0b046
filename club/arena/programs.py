"""Driving a program that answers each line of JSON with one. This module knows neither the arena nor any game.

with Program(read_command("bot.py")) as program:
    move = program.ask({"view": view, "history": history, "moves": moves}, seconds=5)
"""

import io
import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import monotonic
from typing import IO, Any, Self

from club.arena.commands import CannotStart, CommandLine
from core.plain.errors import Refusal
from core.plain.jsontext import read_json
from core.plain.values import quote_value

ANSWER_BYTES = 65_536
_STDERR_BYTES = 2_000
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.5
_DRAIN_SECONDS = 2


class Fault(Exception):
    """What a program did wrong. `cause` is one word, and `description` is a sentence that follows its name."""

    def __init__(self, cause: str, description: str) -> None:
        super().__init__(description)
        self.cause = cause
        self.description = description


class Cancelled(Exception):
    """The caller no longer wants the answer."""


class Program:
    """One running process, with those that it starts. After a `Fault`, it is only good to be closed.

    Each pipe has a thread, so that nothing that the program does or neglects can block the caller.
    """

    def __init__(self, command: CommandLine, *, cancelled: Event | None = None) -> None:
        try:
            # In a session of its own, the program gets no Ctrl+C, and its children can be killed with it.
            self._process = subprocess.Popen(
                command.words,
                env=command.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            raise CannotStart(command.text, f"{error.strerror}. If it is a script, check its #! line") from None
        self._cancelled = cancelled or Event()
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._lines: SimpleQueue[bytes | Fault | None] = SimpleQueue()
        self._bytes_for_move = 0
        self._stderr = b""
        self._is_closed = False
        self._stderr_reader = Thread(target=self._read_stderr, args=[self._process.stderr], daemon=True)
        self._stderr_reader.start()
        Thread(target=self._write_questions, args=[self._process.stdin], daemon=True).start()
        Thread(target=self._read_lines, args=[self._process.stdout], daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.close(at_once=error is not None)

    @property
    def stderr(self) -> str:
        """Return the end of what the program wrote there, without anything that a terminal would obey."""
        lines = self._stderr.decode(errors="replace").expandtabs().splitlines()
        return "\n".join(quote_value(line, 200) for line in lines[-12:]).strip("\n")

    def ask(self, question: Mapping[str, Any], seconds: float) -> dict[str, Any]:
        """Send a line, and return the JSON object that answers it within `seconds`, or raise a `Fault`."""
        self._bytes_for_move = 0
        self._questions.put(json.dumps(question).encode() + b"\n")
        line = self._wait_for_line(seconds)
        try:
            answer = read_json(line)
        except Refusal:
            answer = None
        if not isinstance(answer, dict):
            shown = quote_value(line.decode(errors="replace").strip(), 80)
            raise Fault("malformed", f"wrote “{shown}”, which is not a JSON object. Anything else belongs on stderr.")
        return answer

    def close(self, *, at_once: bool = False) -> None:
        """End the program's input, give it a moment to leave unless `at_once`, and kill all that is left of it."""
        if self._is_closed:
            return
        self._is_closed = True
        try:
            if not at_once:
                self._questions.put(None)
                self._wait_for_exit(_GRACE_SECONDS)
        finally:
            _kill_group(self._process)
            self._questions.put(None)
        self._stderr_reader.join(_GRACE_SECONDS)

    def _wait_for_line(self, seconds: float) -> bytes:
        deadline, has_exited = monotonic() + seconds, False
        while True:
            if self._cancelled.is_set():
                raise Cancelled
            left = deadline - monotonic()
            with suppress(Empty):
                line = self._lines.get(timeout=min(max(left, 0), _POLL_SECONDS))
                if isinstance(line, bytes):
                    return line
                raise line or self._build_crash()
            if not has_exited and self._process.poll() is not None:
                # Its last line may still be on its way, but a child of its own may also keep the pipe open for ever.
                deadline, has_exited = monotonic() + _DRAIN_SECONDS, True
            elif left <= 0:
                raise self._build_crash() if has_exited else Fault("timeout", f"gave no answer within {seconds:g} s.")

    def _wait_for_exit(self, seconds: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(seconds)
        return None

    def _build_crash(self) -> Fault:
        code = self._wait_for_exit(_DRAIN_SECONDS)
        if code is None:
            return Fault("crash", "closed its output without answering.")
        if code < 0:
            return Fault("crash", f"was ended by signal {-code} ({signal.strsignal(-code)}).")
        return Fault("crash", f"exited with code {code} without answering.")

    def _write_questions(self, pipe: io.RawIOBase) -> None:
        with suppress(OSError), io.BufferedWriter(pipe) as stdin:
            while question := self._questions.get():
                stdin.write(question)
                stdin.flush()

    def _read_lines(self, pipe: io.RawIOBase) -> None:
        with io.BufferedReader(pipe) as stdout:
            while line := stdout.readline(ANSWER_BYTES + 1):
                self._bytes_for_move += len(line)
                if max(self._bytes_for_move, len(line)) > ANSWER_BYTES:
                    self._lines.put(Fault("flood", f"wrote more than {ANSWER_BYTES:,} bytes for one move."))
                    return
                if line.strip():
                    self._lines.put(line)
        self._lines.put(None)

    def _read_stderr(self, pipe: IO[bytes]) -> None:
        with pipe:
            while piece := pipe.read(ANSWER_BYTES):
                self._stderr = (self._stderr + piece)[-_STDERR_BYTES:]


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
