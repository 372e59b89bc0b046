from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.plain.errors import Refusal
from mastermind import rules
from mastermind.rules import Board, Status, Variant
from tests.mastermind.pegs import pegs

variants = st.builds(Variant, st.integers(3, 6), st.integers(2, 8))


def codes(variant):
    return st.tuples(*[st.sampled_from(variant.palette)] * variant.pegs)


@pytest.mark.parametrize(
    ("code", "guess", "pins"),
    [
        ("rrrr", "rggg", (1, 0)),
        ("rgby", "rrrr", (1, 0)),
        ("rgby", "rrgg", (1, 1)),
        ("rgby", "rbpp", (1, 1)),
        ("rgby", "grrr", (0, 2)),
        ("rrgg", "ggrr", (0, 4)),
        ("rrgg", "ggrg", (1, 2)),
        ("pppp", "oooo", (0, 0)),
        ("rgby", "rgby", (4, 0)),
    ],
)
def test_each_peg_earns_one_pin_at_most_and_black_first(code, guess, pins):
    assert rules.count_pins(pegs(code), pegs(guess)) == pins


@given(variants.flatmap(lambda variant: st.tuples(codes(variant), codes(variant))))
def test_pins_are_what_crossing_out_pegs_by_hand_gives(pair):
    code, guess = pair
    misses = [(hidden, tried) for hidden, tried in zip(code, guess, strict=True) if hidden != tried]
    unmatched = [hidden for hidden, _ in misses]
    for _, tried in misses:
        if tried in unmatched:
            unmatched.remove(tried)
    pins = (len(code) - len(misses), len(misses) - len(unmatched))
    assert rules.count_pins(code, guess) == rules.count_pins(guess, code) == pins


@given(variants, st.integers(1, 20), st.data())
def test_a_random_game_ends_on_the_code_or_on_its_last_guess(variant, limit, data):
    board = Board(variant, data.draw(codes(variant)), limit)
    while board.status is Status.PLAYING:
        board = rules.play(board, data.draw(codes(variant)))
    hits = [row.pins.black == variant.pegs for row in board.rows]
    assert not any(hits[:-1])
    assert board.status is (Status.WON if hits[-1] else Status.LOST)
    assert len(hits) <= limit if hits[-1] else len(hits) == limit
    with pytest.raises(Refusal, match="is over"):
        rules.play(board, board.code)


@pytest.mark.parametrize(("duplicates", "count"), [(True, 27), (False, 6)])
def test_a_random_code_is_uniform(duplicates, count):
    generator = Random(1)
    drawn = Counter(rules.draw_code(Variant(3, 3, duplicates), generator) for _ in range(400 * count))
    assert len(drawn) == count
    assert all(330 < times < 470 for times in drawn.values())


def test_without_duplicates_the_code_repeats_no_colour_but_a_guess_may():
    variant = Variant(duplicates=False)
    with pytest.raises(Refusal, match="cannot repeat"):
        rules.read_code(pegs("rrgb"), variant)
    assert rules.play(Board(variant, tuple(pegs("rgby"))), pegs("rrrr")).rows[0].pins == (1, 0)
