"""The bounded pool of processes in which bots think, so that a search never holds the interpreter of a server.

A thinker reads questions from a pipe and ends when the pipe closes, which happens however its worker ends, SIGKILL
included. The workers of a `ProcessPoolExecutor` would outlive a killed parent.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, LifoQueue
from random import Random
from typing import NamedTuple

from core.plain.errors import Busy
from core.plain.phrases import Phrase
from jaipur import rules
from jaipur.bots import Level, choose_move

POOL_SIZE = 4
_WAIT_SECONDS = 20
# This is high enough that requests come first, and low enough that a bot still answers on a busy machine.
_NICENESS = 5
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


class Question(NamedTuple):
    level: Level
    known: rules.Knowledge
    seed: str
    deadline: float
    """The deadline is read on `time.time()`, the one clock that processes are sure to share."""


class _Thinker:
    """A place in the pool. Its process starts when first needed, and again if it has died."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self.process is None:
            path = os.pathsep.join(filter(None, [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")]))
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _ONE_THREAD | {"PYTHONPATH": path},
            )
        return self.process

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def ask(self, question: Question) -> rules.Move | None:
        """Return the process's move, or None if it is dead or cannot be started."""
        try:
            process = self.start()
            assert process.stdin
            assert process.stdout
            pickle.dump(question, process.stdin)
            process.stdin.flush()
            move: rules.Move = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.stop()
            return None
        return move


# The queue is last in, first out, so that a quiet server only ever starts one process.
_idle: LifoQueue[_Thinker] = LifoQueue()
for _ in range(POOL_SIZE):
    _idle.put(_Thinker())


def think(question: Question) -> rules.Move:
    with suppress(Empty):
        thinker = _idle.get(timeout=_WAIT_SECONDS)
        try:
            if move := thinker.ask(question) or thinker.ask(question):
                return move
        finally:
            _idle.put(thinker)
    raise Busy("BUSY", Phrase("No bot is free to think. Try again in a moment."))


def warm_up() -> None:
    """Start the next thinker now, so that its start does not eat into a bot's time."""
    with suppress(Empty):
        thinker = _idle.get_nowait()
        try:
            thinker.start()
        finally:
            _idle.put(thinker)


@atexit.register
def _stop_idle() -> None:
    while not _idle.empty():
        _idle.get().stop()


def serve() -> None:
    """Answer questions until the pipe closes. This is the main function of a thinker's process."""
    # Ctrl+C reaches the whole process group, but the worker decides when its thinkers end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A first move loads the bots' tables, before the priority drops.
    choose_move(Level.HARD, rules.build_knowledge(rules.deal(Random(0)), 0), Random(0), stop=lambda: True)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError):
        while True:
            os.write(sys.stdout.fileno(), pickle.dumps(_choose_move(pickle.load(sys.stdin.buffer))))


def _choose_move(question: Question) -> rules.Move:
    level, known, seed, deadline = question
    return choose_move(level, known, Random(seed), stop=lambda: time.time() > deadline)
