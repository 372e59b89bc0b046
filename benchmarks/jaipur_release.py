"""Jaipur: today's `hard` against that of release 0.1.0, which is taken from Git's history into a temporary folder."""

import argparse
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory

from rich.progress import track

from benchmarks.report import Figure
from jaipur import rules
from jaipur.bots import arena

RELEASE = "013dddd"
ROOT = Path(__file__).parents[1]
GAMES = 1000
# Both versions run this program. Their modules differ, but `jaipur.rules` offers the same classes in each.
PLAYER = """
import json, pickle, random, sys, time
from jaipur import bots, rules

class Reader(pickle.Unpickler):
    def find_class(self, module, name):
        return getattr(rules, name)

while sys.stdin.buffer.peek(1):
    known, seed = Reader(sys.stdin.buffer).load()
    started = time.process_time()
    move = bots.choose_move(bots.Level.HARD, known, random.Random(seed))
    print(json.dumps([rules.write_move(move), time.process_time() - started]), flush=True)
"""


class Player:
    """The hard bot of another process, and the processor time of each of its moves."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process
        self.milliseconds: list[float] = []

    def __call__(self, known: rules.Knowledge, generator: Random) -> rules.Move:
        pickle.dump((known, generator.getrandbits(64)), self.process.stdin)
        self.process.stdin.flush()
        if not (answer := self.process.stdout.readline()):
            raise SystemExit("A bot's process ended. Its error is above.")
        move, seconds = json.loads(answer)
        self.milliseconds.append(1000 * seconds)
        return rules.read_move(move["action"], move)

    def describe_times(self) -> str:
        p99 = quantiles(self.milliseconds, n=100, method="inclusive")[-1]
        return f"mean {fmean(self.milliseconds):.0f} ms, p99 {p99:.0f} ms, slowest {max(self.milliseconds):.0f} ms"


@contextmanager
def start_player(folder: Path | str) -> Iterator[Player]:
    environment = {**os.environ, "PYTHONPATH": str(folder), "OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(
        [sys.executable, "-c", PLAYER], cwd=folder, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        player = Player(process)
        player(rules.build_knowledge(rules.deal(Random(0)), 0), Random(0))  # This move loads the weights.
        player.milliseconds.clear()
        yield player


def extract_release(folder: str) -> None:
    archive = subprocess.run(["git", "archive", RELEASE, "core", "jaipur"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise SystemExit(f"This needs a clone that holds commit {RELEASE}. Git says: {archive.stderr.decode()}")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)


def measure(games: int = GAMES) -> Iterator[Figure]:
    pairs = (games + 1) // 2
    with TemporaryDirectory() as folder:
        extract_release(folder)
        with start_player(ROOT) as today, start_player(folder) as released:
            played = track(arena.play_paired_games(today, released, pairs), "Playing", 2 * pairs, transient=True)
            result = arena.compute_standing(list(played))
    yield Figure(
        "Jaipur: hard against release 0.1.0's",
        100 * result.rate,
        "% won",
        at_least=55,
        detail=f"{2 * pairs:,} games; 95% interval {result.low:.1%} to {result.high:.1%}; {result.margin:+.1f} points",
    )
    yield Figure(
        "Jaipur: hard's mean time a move",
        fmean(today.milliseconds) / fmean(released.milliseconds),
        "× release 0.1.0's",
        at_most=1,
        detail=f"{today.describe_times()}; against {released.describe_times()}",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="default: %(default)s")
    if (count := parser.parse_args().games) < 1:
        parser.error("--games must be 1 or more")
    for figure in measure(count):
        print(f"{figure.work}: {figure.value:.3g} {figure.unit} ({figure.detail})")
