import pickle
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import pytest

from core.plain.errors import Refusal
from mastermind.rules import Color, Pins, Row, Variant, count_pins, draw_code
from mastermind.solver import Advice, InconsistentFeedback, advise, clear_caches, exact
from mastermind.solver.players import get_player

R, G, B, Y, P, W, C, K = Color
STANDARD = Variant()


def build_rows(code, *guesses):
    return [Row(guess, count_pins(code, guess)) for guess in guesses]


def count_guesses_following_advice(variant, codes, history=()):
    advice = advise(variant, history)
    assert advice.candidates == len(codes)
    parts = defaultdict(list)
    for code in codes:
        if code != advice.guess:
            parts[count_pins(code, advice.guess)].append(code)
    total = len(codes) + sum(
        count_guesses_following_advice(variant, part, (*history, Row(advice.guess, pins)))
        for pins, part in parts.items()
    )
    if advice.exact:
        assert advice.expected_guesses == total / len(codes)
    return total


def test_following_the_advice_over_every_standard_code_takes_5625_guesses():
    assert count_guesses_following_advice(STANDARD, list(product(STANDARD.palette, repeat=4))) == 5625


def test_the_opening_is_a_pair_and_two_other_colours():
    assert advise(STANDARD, []) == Advice((R, R, G, B), 1296, 5625 / 1296, exact=True)


def test_ruling_out_a_colour_leaves_the_published_five_colour_game():
    advice = advise(STANDARD, [Row((R, R, R, R), Pins(0, 0))])
    assert (advice.candidates, advice.expected_guesses, advice.exact) == (625, 2463 / 625, True)


@pytest.mark.parametrize("variant", [STANDARD, Variant(6, 8)])
def test_after_a_win_the_code_is_the_one_candidate(variant):
    code = variant.palette[: variant.pegs]
    advice = advise(variant, build_rows(code, code))
    assert (advice.guess, advice.candidates, advice.expected_guesses) == (code, 1, 1)


def test_without_duplicates_a_guess_may_still_repeat_a_colour():
    variant = Variant(duplicates=False)
    assert advise(variant, []).candidates == 360
    assert advise(variant, [Row((R, R, R, R), Pins(1, 0))]).candidates == 240
    with pytest.raises(InconsistentFeedback):
        advise(variant, [Row((R, R, R, R), Pins(2, 0))])


@pytest.mark.parametrize("pins", [(3, 1), (4, 1), (5, 0), (-1, 2), (0, -1), (10**30, 0)])
def test_impossible_pins_name_their_row(pins):
    with pytest.raises(InconsistentFeedback) as refusal:
        advise(STANDARD, [Row((P, P, P, P), Pins(0, 0)), Row((R, G, B, Y), Pins(*pins))])
    assert (refusal.value.code, refusal.value.row) == ("INCONSISTENT_FEEDBACK", 2)
    assert "row 2" in str(refusal.value)


def test_a_contradiction_names_the_first_row_after_which_no_code_fits():
    no_red, one_red = Row((R, R, R, R), Pins(0, 0)), Row((R, R, R, R), Pins(1, 0))
    with pytest.raises(InconsistentFeedback) as refusal:
        advise(STANDARD, [no_red, no_red, one_red, one_red])
    assert refusal.value.row == 3


def test_a_refusal_keeps_its_row_across_processes():
    assert pickle.loads(pickle.dumps(InconsistentFeedback(7))).row == 7


@pytest.mark.parametrize("guess", [(R, G, B), (R, G, B, K)])
def test_a_guess_from_another_variant_is_refused(guess):
    with pytest.raises(Refusal) as refusal:
        advise(STANDARD, [Row(guess, Pins(0, 0))])
    assert refusal.value.code == "INVALID_GUESS"


def test_threads_and_a_full_memo_do_not_change_the_advice(monkeypatch):
    variant, generator = Variant(3, 7), Random(1)
    histories = [build_rows(draw_code(variant, generator), draw_code(variant, generator)) for _ in range(40)]
    histories.append([])
    alone = [advise(variant, history) for history in reversed(histories)][::-1]
    learnt = len(get_player(variant).memo)
    clear_caches()
    monkeypatch.setattr(exact, "MEMO_LIMIT", 20)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda history: advise(variant, history), histories)) == alone
    advise(variant, build_rows((R, G, B), (R, G, B)))
    assert len(get_player(variant).memo) <= 20 < learnt


def test_on_a_larger_game_the_heuristic_is_near_the_optimum_and_near_its_own_estimate():
    variant = Variant(4, 7, duplicates=False)
    codes = [code for code in product(variant.palette, repeat=4) if len(set(code)) == 4]
    player = exact.ExactPlayer(get_player(variant).space)
    total = count_guesses_following_advice(variant, codes)
    opening = advise(variant, [])
    assert not opening.exact
    assert total == pytest.approx(player.compute_cost(player.space.codes), rel=0.01)
    assert opening.expected_guesses == pytest.approx(total / len(codes), rel=0.03)


@pytest.mark.parametrize("variant", [Variant(6, 8), Variant(6, 6, duplicates=False), Variant(5, 8)])
def test_the_largest_games_are_won_within_eight_guesses_and_always_alike(variant):
    code, history = draw_code(variant, Random(2)), []
    while not history or history[-1].guess != code:
        advice = advise(variant, history)
        assert advice == advise(variant, history)
        assert not advice.exact
        history += build_rows(code, advice.guess)
        assert len(history) <= 8
