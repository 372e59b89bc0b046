"""The busiest routes beside the release's, in interleaved rounds."""

from collections.abc import Iterator

from benchmarks import workloads
from benchmarks.release import start_pairs
from benchmarks.report import Figure
from benchmarks.routes import READS, WRITES, compute_rate_ratio, run_interleaved
from tests.servers import Server

STORED = 100
READ_ROUNDS, WRITE_ROUNDS = 9, 7


def measure() -> Iterator[Figure]:
    for database, ours, released in start_pairs():
        for site in (ours, released):
            _fill(site)
        for name, workload in (READS | WRITES).items():
            rounds, target = (WRITE_ROUNDS, 1) if name in WRITES else (READ_ROUNDS, 1.4)
            loads = run_interleaved(rounds, (ours, workload), (released, workload))
            assert not any(load.errors for side in loads for load in side)
            ratio, detail = compute_rate_ratio(*loads)
            yield Figure(f"{name}, {database}", ratio, "× the release's rate", at_least=target, detail=detail)


def _fill(site: Server) -> None:
    for number in range(STORED):
        site.call("POST", "/games", {"name": "stored"})
        site.call("POST", "/api/games", {"id": f"stored-{number}", "code": workloads.CODE})
        site.call("POST", f"/api/games/stored-{number}/guess", workloads.WRONG_GUESS)
        site.call("POST", "/characters", {"name": f"stored-{number}", "type": "hamster", "salary": 1})
    site.call("POST", "/turn")
