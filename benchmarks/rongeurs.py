"""How a turn of Rongeurs grows from 10,000 characters to 100,000, and what it costs beside bare SQL."""

from collections.abc import Callable, Iterator
from statistics import median

from benchmarks.processes import databases, empty_site, in_new_process, set_up_django
from benchmarks.report import Figure, peak_megabytes, seconds

SMALL, LARGE = 10_000, 100_000
ROUNDS = 3
ACTIONS = 1000
SLUG = "bench"

Timings = dict[str, float]


def measure() -> Iterator[Figure]:
    for database, url in databases():
        small, large = _compare(url, time_classic_game)
        for turn in ("entry turn", "steady turn", "turn that eliminates all"):
            yield _build_growth_figure(f"Rongeurs, {database}: {turn}", small[turn], large[turn])
        steady, bare = large["steady turn"], large["bare updates"]
        work = f"Rongeurs, {database}, {LARGE:,} characters"
        yield Figure(f"{work}: steady turn", steady / bare, "× bare SQL", at_most=4, detail=_format_times(steady, bare))
        yield Figure(f"{work}: entry turn", large["entry turn"], "s", at_most=8)
        yield Figure(f"{work}: peak memory", large["memory"], "MB", at_most=500)
        yield Figure(f"{work}: slowest page of the API, the dashboard or the admin", large["slowest read"] * 1000, "ms")

        small, large = _compare(url, time_career_game)
        yield _build_growth_figure(
            f"Rongeurs, {database}: career turn with {ACTIONS:,} actions", small["turn"], large["turn"]
        )
        yield Figure(f"{work}: peak memory of a career", large["memory"], "MB", at_most=500)


def _compare(url: str, game: Callable[[dict[str, str], int], Timings]) -> list[Timings]:
    """Return the medians at each size. The sizes alternate, each in a new process and a new database."""
    runs: dict[int, list[Timings]] = {SMALL: [], LARGE: []}
    for size in [SMALL, LARGE] * ROUNDS:
        with empty_site(url) as site:
            runs[size].append(in_new_process(game, site.environment, size))
    return [{name: median(run[name] for run in timings) for name in timings[0]} for timings in runs.values()]


def _build_growth_figure(work: str, small: float, large: float) -> Figure:
    return Figure(
        f"{work}, {LARGE:,} against {SMALL:,}", large / small, "×", at_most=12, detail=_format_times(large, small)
    )


def _format_times(one: float, other: float) -> str:
    return f"{one:.3f} s against {other:.3f} s"


def time_classic_game(environment: dict[str, str], size: int) -> Timings:
    """Time a cast's whole life. Bare updates are timed between its turns, and undone by their opposites."""
    set_up_django(environment)
    from benchmarks import rongeurs_worlds as worlds

    worlds.prepare(SLUG, "classic", size)
    timings = {"entry turn": seconds(lambda: worlds.play(SLUG, population=size))}
    timings["slowest read"] = max(map(seconds, worlds.prepare_reads(SLUG, size)))
    steady, bare = [], []
    for _ in range(9):
        bare += [seconds(lambda sign=sign: worlds.run_bare_updates(SLUG, sign)) for sign in (1, -1)]
        steady.append(seconds(lambda: worlds.play(SLUG, population=size)))
    timings["turn that eliminates all"] = seconds(lambda: worlds.play(SLUG, population=0))
    return timings | {"steady turn": median(steady), "bare updates": median(bare), "memory": peak_megabytes()}


def time_career_game(environment: dict[str, str], size: int) -> Timings:
    """Time a turn that has a movie at every stage, fees, lawyers at work, and the actions."""
    set_up_django(environment)
    from benchmarks import rongeurs_worlds as worlds

    worlds.prepare(SLUG, "career", size)
    for turn in range(1, 7):
        worlds.queue_career_turn(SLUG, size, turn, ACTIONS if turn > 3 else 0)
        spent = seconds(lambda: worlds.play(SLUG, population=size))
    worlds.check_last_turn(SLUG, "auditions", "cast", "released", "boxOffice", "lawyerHired", "lawsuitSettled", "sued")
    return {"turn": spent, "memory": peak_megabytes()}
