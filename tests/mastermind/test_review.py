from collections import Counter
from itertools import product
from random import Random

import pytest

from mastermind.rules import Color, Pins, Row, Variant, count_pins, draw_code
from mastermind.solver import InconsistentFeedback, Review, advise, review

R, G, B, Y, P, W, C, K = Color
STANDARD = Variant()
CODE = (R, G, B, Y)


def review_guesses(variant, code, *guesses):
    return review(variant, [Row(guess, count_pins(code, guess)) for guess in guesses])


def test_a_game_resigned_at_once_has_an_empty_review():
    assert review(STANDARD, []) == Review(exact=True, guesses=())


def test_a_poor_opening_is_measured_against_the_optimum():
    first, second = review_guesses(STANDARD, CODE, (R, R, R, R), CODE).guesses
    assert (first.candidates_before, first.candidates_after, second.candidates_before) == (1296, 500, 500)
    assert (first.best_guess, first.best_expected_guesses) == ((R, R, G, B), 5625 / 1296)
    assert first.loss > 0.5
    assert first.expected_given_pins == pytest.approx(1 + second.best_expected_guesses)
    assert (second.candidates_after, second.expected_given_pins) == (1, 1)


def test_a_guess_as_good_as_the_best_is_the_best():
    (first,) = review_guesses(STANDARD, CODE, (W, Y, P, Y)).guesses
    assert (first.best_guess, first.loss) == ((W, Y, P, Y), 0)


def test_a_repeated_guess_loses_one_whole_guess_and_has_no_luck():
    _, *repeats = review_guesses(STANDARD, CODE, *[(R, B, P, P)] * 20).guesses
    assert len(repeats) == 19
    for repeat in repeats:
        assert repeat.candidates_after == repeat.candidates_before
        assert (repeat.loss, repeat.luck) == (pytest.approx(1), 0)


def test_missing_the_only_candidate_costs_a_guess():
    *_, missed, won = review_guesses(
        STANDARD, (R, R, R, R), (R, R, R, G), (G, R, R, R), (R, G, G, R), CODE, (R,) * 4
    ).guesses
    assert (missed.candidates_before, missed.expected_guesses, missed.best_expected_guesses) == (1, 2, 1)
    assert (missed.best_guess, won.expected_guesses, won.loss) == ((R, R, R, R), 1, 0)


def test_skill_and_luck_account_for_the_whole_length_of_a_won_game():
    guesses = review_guesses(STANDARD, CODE, (R, B, P, P), (R, G, Y, B), (R, G, B, P), CODE).guesses
    assert guesses[0].best_expected_guesses + sum(guess.loss - guess.luck for guess in guesses) == pytest.approx(4)


@pytest.mark.parametrize("variant", [Variant(4, 4), Variant(4, 7)])
def test_luck_evens_out_over_the_codes(variant):
    earned = Counter(count_pins(code, CODE) for code in product(variant.palette, repeat=4))
    luck = {pins: review(variant, [Row(CODE, pins)]).guesses[0].luck for pins in earned}
    assert luck[Pins(4, 0)] > 2
    assert sum(luck[pins] * codes for pins, codes in earned.items()) == pytest.approx(0, abs=1e-6)


def test_on_a_large_game_the_best_guess_is_never_worse_than_the_players():
    variant, generator = Variant(6, 8), Random(5)
    result = review_guesses(variant, *(draw_code(variant, generator) for _ in range(21)))
    assert (result.exact, len(result.guesses), result.guesses[0].candidates_before) == (False, 20, 8**6)
    assert all(1 <= guess.best_expected_guesses <= guess.expected_guesses for guess in result.guesses)


def test_following_the_hints_on_a_large_game_loses_nothing():
    variant, code, rows = Variant(5, 8), (K, C, R, R, G), []
    while not rows or rows[-1].guess != code:
        guess = advise(variant, rows).guess
        rows.append(Row(guess, count_pins(code, guess)))
    assert [guess.loss for guess in review(variant, rows).guesses] == [0] * len(rows)


def test_pins_that_no_code_explains_are_refused():
    with pytest.raises(InconsistentFeedback, match="row 1"):
        review(STANDARD, [Row(CODE, Pins(3, 1))])
