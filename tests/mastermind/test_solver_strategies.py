import tracemalloc

import pytest

from core.plain.errors import Refusal
from mastermind.rules import Color, Variant
from mastermind.solver import Strategy, solve


@pytest.mark.parametrize(
    ("pegs", "colors", "strategy", "total"),
    [
        (4, 6, Strategy.OPTIMAL, 5625),
        (4, 6, Strategy.KNUTH, 5801),
        (4, 6, Strategy.MOST_PARTS, 5668),
        (3, 4, Strategy.OPTIMAL, 206),
        (3, 6, Strategy.OPTIMAL, 854),
        (4, 5, Strategy.OPTIMAL, 2463),
    ],
)
def test_the_published_totals_are_reproduced(pegs, colors, strategy, total):
    solution = solve(Variant(pegs, colors), strategy)
    assert (solution.total, solution.codes, solution.mean) == (total, colors**pegs, total / colors**pegs)


def test_knuth_opens_with_two_pairs_and_never_needs_a_sixth_guess():
    solution = solve(Variant(), Strategy.KNUTH)
    assert solution.opening == (Color.RED, Color.RED, Color.GREEN, Color.GREEN)
    assert solution.distribution == {1: 1, 2: 6, 3: 62, 4: 533, 5: 694}
    assert solution.worst_case == 5


@pytest.mark.parametrize("strategy", Strategy)
def test_progress_counts_every_code_once(strategy):
    calls = []
    solve(Variant(3, 5, duplicates=False), strategy, lambda *call: calls.append(call))
    assert calls == [(found, 60) for found in range(61)]


def test_the_optimum_of_a_large_game_is_refused_with_what_to_do_instead():
    with pytest.raises(Refusal, match=r"2401.*knuth or most-parts") as refusal:
        solve(Variant(4, 7), Strategy.OPTIMAL)
    assert refusal.value.code == "GAME_TOO_LARGE"


def test_a_large_game_is_played_in_bounded_memory():
    def stop_at_the_first_code(found, _codes):
        if found:
            raise InterruptedError

    tracemalloc.start()
    try:
        with pytest.raises(InterruptedError):
            solve(Variant(5, 8), Strategy.KNUTH, stop_at_the_first_code)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 30e6
