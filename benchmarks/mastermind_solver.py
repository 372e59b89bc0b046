"""Measure Mastermind's solver from cold, when warm, on the largest game, and under a crowd."""

import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.processes import empty_site, in_new_process
from benchmarks.report import Figure, peak_megabytes, seconds
from mastermind import rules, solver
from mastermind.rules import Row, Variant

STANDARD, LARGEST = Variant(), Variant(pegs=6, colors=8)
CROWD, CROWD_SECONDS = 64, 10


def build_rows(variant: Variant, code: str, *guesses: str) -> list[Row]:
    secret, *parsed_guesses = (rules.read_guess(pegs.split(), variant) for pegs in (code, *guesses))
    return [Row(guess, rules.count_pins(secret, guess)) for guess in parsed_guesses]


# This game has the worst opening, and the pins that leave the most codes.
POOR_GAME = build_rows(
    STANDARD,
    "orange blue blue green",
    "red red red red",
    "yellow yellow yellow yellow",
    "green green purple purple",
    "blue orange blue green",
    "orange blue blue green",
)
POOR_LARGE_GAME = build_rows(LARGEST, "cyan blue pink green blue orange", "red red red red red red")


def time_full_solve() -> tuple[float, int]:
    return seconds(partial(solver.solve, STANDARD)), solver.solve(STANDARD).total


def time_cold_and_warm(work: partial[object]) -> tuple[float, float, float]:
    return seconds(work), statistics.median(seconds(work) for _ in range(5)), peak_megabytes()


def measure_under_crowd() -> Iterator[Figure]:
    with empty_site("") as server:
        server.start()
        ends = time.monotonic() + CROWD_SECONDS

        def ask_for_hints() -> list[int]:
            statuses = []
            while time.monotonic() < ends:
                statuses.append(server.request("POST", "/api/solver", {"pegs": 6, "colors": 8}).status_code)
                if statuses[-1] == 503:
                    time.sleep(2)  # Retry-After asks for this pause.
            return statuses

        with ThreadPoolExecutor(CROWD) as pool:
            crowd = [pool.submit(ask_for_hints) for _ in range(CROWD)]
            reads = []
            while time.monotonic() < ends:
                reads.append(seconds(partial(server.call, "GET", "/api/games/test")))
                time.sleep(0.05)
        statuses = [status for member in crowd for status in member.result()]
    assert set(statuses) <= {200, 503}, set(statuses)
    yield Figure(
        f"Mastermind: reading a game while {CROWD} clients ask one worker for the largest hint, median",
        1000 * statistics.median(reads),
        "ms",
        detail=f"slowest {max(reads):.1f} s; {statuses.count(200)} hints given, {statuses.count(503)} refused as busy",
    )


def measure() -> Iterator[Figure]:
    duration, total = in_new_process(time_full_solve)
    yield Figure("Mastermind: the optimal strategy, from cold", duration, "s", at_most=2, detail=f"{total:,} guesses")
    for name, work in (
        ("opening hint", partial(solver.advise, STANDARD, [])),
        ("opening hint with five guesses allowed", partial(solver.advise, STANDARD, [], 5)),
        ("hint after four reds", partial(solver.advise, STANDARD, POOR_GAME[:1])),
        ("review of a game opened with four reds", partial(solver.review, STANDARD, POOR_GAME)),
    ):
        cold, warm, _ = in_new_process(time_cold_and_warm, work)
        yield Figure(f"Mastermind: {name}, from cold", cold, "s", at_most=2)
        yield Figure(f"Mastermind: {name}, warm", 1000 * warm, "ms", at_most=50)
    for name, rows in (("opening hint", []), ("hint after six reds", POOR_LARGE_GAME)):
        cold, _, megabytes = in_new_process(time_cold_and_warm, partial(solver.advise, LARGEST, rows))
        yield Figure(f"Mastermind, 6 pegs and 8 colours: {name}, from cold", cold, "s", at_most=2)
        yield Figure(f"Mastermind, 6 pegs and 8 colours: {name}, peak memory", megabytes, "MB", at_most=300)
    yield from measure_under_crowd()
