"""The busiest routes over HTTP, each beside its floor, in interleaved rounds."""

import statistics
from collections.abc import Iterator

from benchmarks import workloads
from benchmarks.load import Load, p99, send
from benchmarks.processes import databases
from benchmarks.report import Figure, median_interval
from benchmarks.stock import start_filled_site
from benchmarks.workloads import Workload
from tests.servers import Server

# A round of reads is short, so one stall of the machine sways it more.
READ_ROUNDS, WRITE_ROUNDS = 60, 15
FEW, MANY = 100, 100_000

READS = {
    "Reading a character": workloads.read_character,
    "Reading a Jaipur view": workloads.read_jaipur,
    "Reading a Mastermind game": workloads.read_mastermind,
}
WRITES = {
    "A Jaipur move": workloads.move,
    "A guess": workloads.guess,
    "Queueing a character": workloads.queue_character,
}


def run_interleaved(rounds: int, *sides: tuple[Server, Workload]) -> list[list[Load]]:
    """Return each side's rounds, after one that warms up. Every other round runs in reverse, to cancel drift."""
    loads: list[list[Load]] = [[] for _ in sides]
    for number in range(rounds + 1):
        for (site, workload), done in list(zip(sides, loads, strict=True))[:: 1 if number % 2 else -1]:
            with workload(site) as scripts:
                done.append(send(site.port, scripts))
    return [done[1:] for done in loads]


def compute_rate_ratio(ours: list[Load], base: list[Load]) -> tuple[float, str]:
    """Return the median of the rounds' ratios, and a text with both rates and the median's interval."""
    ratios = [one.rate / other.rate for one, other in zip(ours, base, strict=True)]
    low, high = median_interval(ratios)
    first, second = (statistics.median(load.rate for load in loads) for loads in (ours, base))
    detail = f"{first:,.0f} against {second:,.0f} a second; 95% interval {low:.2f} to {high:.2f}"
    return statistics.median(ratios), detail


def compare(database: str, few: Server, many: Server) -> Iterator[Figure]:
    everything: list[Load] = []
    for name, workload in (READS | WRITES).items():
        work, writes = f"{name}, {database}", name in WRITES
        rounds, floor_workload = (
            (WRITE_ROUNDS, workloads.write_floor) if writes else (READ_ROUNDS, workloads.read_floor)
        )
        floor, small, large = run_interleaved(rounds, (few, floor_workload), (few, workload), (many, workload))
        ratio, detail = compute_rate_ratio(small, floor)
        yield Figure(work, ratio, "× the floor's rate", at_least=0.7 if writes else 0.8, detail=detail)
        if writes:
            detail = f"{p99(small) * 1000:.0f} against {p99(floor) * 1000:.0f} ms"
            yield Figure(f"{work}: p99", p99(small) / p99(floor), "× the floor's", at_most=2, detail=detail)
        ratio, detail = compute_rate_ratio(large, small)
        yield Figure(f"{work}: {MANY:,} stored", ratio, f"× the rate with {FEW}", at_least=0.9, detail=detail)
        everything += [*floor, *small, *large]
    parsed, verified = run_interleaved(WRITE_ROUNDS, (few, workloads.parse_map), (few, workloads.verify_map))
    ratio, detail = compute_rate_ratio(parsed, verified)
    yield Figure(f"Verifying a 20×20 map, {database}", ratio, "× the cost of parsing it", at_most=3, detail=detail)
    everything += [*parsed, *verified]
    errors, sent = sum(load.errors for load in everything), sum(len(load.waits) for load in everything)
    yield Figure(f"Errors, {database}", errors, "requests", at_most=0, detail=f"of {sent:,}")


def measure() -> Iterator[Figure]:
    for database, url in databases():
        with start_filled_site(url, FEW) as few, start_filled_site(url, MANY) as many:
            yield from compare(database, few, many)
