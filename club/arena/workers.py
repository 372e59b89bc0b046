"""Playing a contest's games in several processes.

A worker stops its game, and so its programs, when its input closes. That happens however the arena ends, SIGKILL
included, which is why this is no `ProcessPoolExecutor`.
"""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import combinations
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread
from typing import cast

from club.arena.programs import Cancelled
from club.arena.referee import Contest, Pairing, Record, play_game
from core.hosting.processes import build_child_environment
from core.plain.errors import Refusal

_GAMES_AHEAD = 32
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
_PR_SET_CHILD_SUBREAPER = 36


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def count_games_per_deal(contest: Contest) -> int:
    return len(contest.players) * (len(contest.players) - 1)


def list_pairings(contest: Contest) -> Iterator[Pairing]:
    """Yield the games deal by deal. On each deal, everyone meets everyone from both seats."""
    for deal in range(contest.deals):
        for first, second in combinations(range(len(contest.players)), 2):
            yield Pairing(deal, (first, second))
            yield Pairing(deal, (second, first))


def play_contest(contest: Contest, jobs: int) -> Generator[Record, None, None]:
    """Yield the records in the order of `list_pairings`, however many games are played at once."""
    jobs = min(jobs, contest.deals * count_games_per_deal(contest))
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def play(pairing: Pairing) -> Record:
        worker = idle.get()
        try:
            return worker.play(contest, pairing)
        finally:
            idle.put(worker)

    with ExitStack() as ending:
        threads = ThreadPoolExecutor(jobs)
        ending.callback(threads.shutdown, cancel_futures=True)
        for _ in range(jobs):
            worker = _Worker()
            ending.callback(worker.stop)
            idle.put(worker)
        pending: deque[Future[Record]] = deque()
        for pairing in list_pairings(contest):
            pending.append(threads.submit(play, pairing))
            if len(pending) > jobs * _GAMES_AHEAD:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.answer_calls()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=build_child_environment() | _ONE_THREAD,
            start_new_session=True,
        )

    def play(self, contest: Contest, pairing: Pairing) -> Record:
        assert self.process.stdin
        assert self.process.stdout
        try:
            self.process.stdin.write(pickle.dumps((contest, pairing)))
            self.process.stdin.flush()
            answer = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise Refusal("ARENA_FAILED", "One of the arena's own processes has ended.") from None
        if isinstance(answer, Refusal):
            raise answer
        return cast(Record, answer)

    def stop(self) -> None:
        assert self.process.stdin
        assert self.process.stdout
        with suppress(OSError):
            self.process.stdin.close()
        self.process.wait()
        self.process.stdout.close()


def answer_calls() -> None:
    """Run in a worker's process until its input closes."""
    calls: SimpleQueue[tuple[Contest, Pairing] | None] = SimpleQueue()
    cancelled = Event()

    def cancel(*_: object) -> None:
        cancelled.set()
        calls.put(None)

    def read_calls() -> None:
        # A daemon thread must not hold the lock of `sys.stdin` as the interpreter ends, so this is another reader.
        try:
            with suppress(EOFError), open(sys.stdin.fileno(), "rb", closefd=False) as stdin:
                while True:
                    calls.put(pickle.load(stdin))
        finally:
            cancel()

    signal.signal(signal.SIGTERM, cancel)
    Thread(target=read_calls, daemon=True).start()
    if sys.platform == "linux":
        # A program's child that leaves its process group becomes ours when it is orphaned, and can still be found.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    sys.stdout, output = sys.stderr, sys.stdout.fileno()
    with suppress(Cancelled, BrokenPipeError), open(output, "wb", closefd=False) as answers:
        while call := calls.get():
            answers.write(pickle.dumps(_play_call(*call, cancelled)))
            answers.flush()


def _play_call(contest: Contest, pairing: Pairing, cancelled: Event) -> Record | Refusal:
    try:
        return play_game(contest, pairing, cancelled)
    except Refusal as refusal:
        return refusal
    finally:
        if sys.platform == "linux":
            _kill_orphans()


def _kill_orphans() -> None:
    """Kill this worker's children until it has none. Between two games, each is something that a program left."""
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
            killed = False
            for stat in Path("/proc").glob("[0-9]*/stat"):
                with suppress(OSError, IndexError):
                    if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                        os.kill(int(stat.parent.name), signal.SIGKILL)
                        killed = True
            if not killed:
                return
            os.wait()
