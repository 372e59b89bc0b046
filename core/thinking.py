"""The one way to think: in a few other processes, for a limited time, so that no search holds a server's interpreter.

A thinker reads calls from a pipe and ends when the pipe closes, which happens however its parent ends, SIGKILL
included. The workers of a `ProcessPoolExecutor` would outlive a killed parent, and none can be stopped alone.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, LifoQueue
from threading import Event, Lock, Timer
from typing import Any, TypeVar, cast

from core.hosting.processes import NICENESS, build_child_environment
from core.plain import limits
from core.plain.errors import Busy, Refusal
from core.plain.phrases import Phrase

_Result = TypeVar("_Result")

# Two are the least with which one that hangs stops nobody else.
THINKERS = max(2, min(os.cpu_count() or 1, 4))
_IDLE_SECONDS = 300
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


class ThinkingFailed(Exception):
    """The function raised something other than a refusal. The message is its traceback."""


def think(function: Callable[..., _Result], *arguments: object, seconds: float) -> _Result:
    """Call a module's function, which must not need Django, in a thinker. It is killed after `seconds`, with `Busy`."""
    try:
        thinker = _idle.get(timeout=limits.THINKER_WAIT_SECONDS)
    except Empty:
        raise build_busy_refusal() from None
    try:
        result, error = thinker.call(pickle.dumps((function, arguments)), seconds)
    finally:
        _idle.put(thinker)
    if error:
        raise error
    return cast(_Result, result)


def build_busy_refusal() -> Busy:
    return Busy("BUSY", Phrase("The server cannot think this through just now. Try again in a moment."))


def _start_timer(seconds: float, action: Callable[[], None]) -> Timer:
    timer = Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


class _Thinker:
    """A place in the pool. Its process starts when it is needed, and ends when it has long been idle."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._lock = Lock()
        self._idle_timer: Timer | None = None

    def call(self, message: bytes, seconds: float) -> tuple[Any, Exception | None]:
        with self._lock:
            if self._idle_timer:
                self._idle_timer.cancel()
            try:
                # A process that has died since the last call gets one successor.
                return self._send(message, seconds) or self._send(message, seconds) or (None, build_busy_refusal())
            finally:
                self._idle_timer = _start_timer(_IDLE_SECONDS, self.stop)

    def stop(self) -> None:
        with self._lock:
            self._end_process()

    def _send(self, message: bytes, seconds: float) -> tuple[Any, Exception | None] | None:
        try:
            process = self.process = self.process or _start_process()
        except OSError:
            return None
        assert process.stdin
        assert process.stdout
        is_late = Event()

        def kill() -> None:
            is_late.set()
            process.kill()

        timer = _start_timer(seconds, kill)
        try:
            process.stdin.write(message)
            process.stdin.flush()
            return cast(tuple[Any, Exception | None], pickle.load(process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end_process()
            phrase = Phrase("This took over {seconds} seconds to think through, and was given up.", seconds=seconds)
            return (None, Busy("BUSY", phrase)) if is_late.is_set() else None
        finally:
            timer.cancel()

    def _end_process(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start_process() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.answer_calls()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=build_child_environment() | _ONE_THREAD,
    )


# The queue is last in, first out, so that a quiet server only ever starts one process.
_idle: LifoQueue[_Thinker] = LifoQueue()
for _ in range(THINKERS):
    _idle.put(_Thinker())


@atexit.register
def _stop_idle() -> None:
    while not _idle.empty():
        _idle.get().stop()


def answer_calls() -> None:
    """Run in a thinker's process until its pipe closes."""
    # Ctrl+C reaches the whole process group, but the parent decides when its thinkers end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    # Whatever a function prints goes to the log, and not into its answer.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    _leave_with_parent()
    with suppress(EOFError, BrokenPipeError):
        while True:
            answers.write(_run_call(*pickle.load(sys.stdin.buffer)))
            answers.flush()


def _leave_with_parent() -> None:
    """End this process soon after its parent, even in a call that hangs and so never reads the closed pipe."""
    if sys.platform != "win32":
        parent = os.getppid()
        signal.signal(signal.SIGALRM, lambda *_: os.getppid() == parent or os._exit(1))
        signal.setitimer(signal.ITIMER_REAL, 2, 2)


def _run_call(function: Callable[..., object], arguments: tuple[object, ...]) -> bytes:
    try:
        return pickle.dumps((function(*arguments), None))
    except Refusal as refusal:
        return pickle.dumps((None, refusal))
    except Exception:
        return pickle.dumps((None, ThinkingFailed(traceback.format_exc())))
