"""The coach finds the most codes within the guess limit, and then takes the fewest guesses."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from random import Random

import pytest

from mastermind.rules import Row, Variant, count_pins, draw_code
from mastermind.solver import advise, clear_caches, exact
from mastermind.solver.players import get_player


def list_codes(variant):
    codes = product(variant.palette, repeat=variant.pegs)
    return tuple(code for code in codes if variant.duplicates or len(set(code)) == len(code))


def split(codes, guess):
    parts = defaultdict(tuple)
    for code in codes:
        if code != guess:
            parts[count_pins(code, guess)] += (code,)
    return parts


def follow_advice(variant, codes, max_guesses, history=()):
    """Count the codes that take each number of guesses, playing on past the limit."""
    advice = advise(variant, history, max_guesses)
    lengths = Counter([1] * (advice.guess in codes))
    for pins, part in split(codes, advice.guess).items():
        later = follow_advice(variant, part, max_guesses, (*history, Row(advice.guess, pins)))
        lengths.update(length + 1 for length in later.elements())
    if advice.exact:
        assert advice.expected_guesses == sum(lengths.elements()) / len(codes)
    return lengths


def score(lengths, left):
    """Return the codes missed, and the guesses taken in all."""
    return sum(length > left for length in lengths.elements()), sum(lengths.elements())


def build_brute_force(variant):
    """Return a function that gives the best score by trying every guess, with no bound and no symmetry."""
    guesses = list(product(variant.palette, repeat=variant.pegs))
    list_pins = cache(lambda code: [count_pins(code, guess) for guess in guesses])

    @cache
    def solve(codes, left):
        if len(codes) == 1:
            return int(left == 0), 1
        scores = []
        for answers in set(zip(*map(list_pins, codes), strict=True)):
            if len(set(answers)) > 1:
                parts = defaultdict(tuple)
                for code, pins in zip(codes, answers, strict=True):
                    if pins.black < variant.pegs:
                        parts[pins] += (code,)
                misses, totals = zip(*(solve(part, max(left - 1, 0)) for part in parts.values()), strict=True)
                scores.append((sum(misses) if left else len(codes), len(codes) + sum(totals)))
        return min(scores)

    return solve


@pytest.mark.parametrize(("max_guesses", "missed", "total"), [(None, 7, 5625), (10, 7, 5625), (5, 0, 5626)])
def test_five_guesses_find_every_standard_code_when_the_coach_knows_the_limit(max_guesses, missed, total):
    assert score(follow_advice(Variant(), list_codes(Variant()), max_guesses), 5) == (missed, total)


@pytest.mark.parametrize("shape", [(3, 2), (3, 3), (4, 2), (5, 2), (3, 4, False)], ids=str)
def test_small_games_match_brute_force_under_every_limit(shape, monkeypatch):
    monkeypatch.setattr(exact, "_MIN_CANDIDATES_FOR_SYMMETRY", 3)
    variant = Variant(*shape)
    solve, codes = build_brute_force(variant), list_codes(variant)
    for limit in range(1, 6):
        assert score(follow_advice(variant, codes, limit), limit) == solve(codes, limit)


def test_late_positions_match_brute_force_where_the_limit_changes_the_advice():
    variant, generator = Variant(3, 6), Random(1)
    solve, improved = build_brute_force(variant), set()
    for _ in range(25):
        secret, history, codes = draw_code(variant, generator), (), list_codes(variant)
        while len(codes) > 18:
            guess = draw_code(variant, generator)
            history += (Row(guess, count_pins(secret, guess)),)
            codes = tuple(code for code in codes if count_pins(code, guess) == history[-1].pins)
        unlimited = follow_advice(variant, codes, None, history)
        # Brute force is slow, so it checks only the first such position for each number of guesses left.
        for left in {1, 2, 3} - improved:
            limited = score(follow_advice(variant, codes, len(history) + left, history), left)
            if limited != score(unlimited, left):
                assert limited == solve(codes, left)
                improved.add(left)
    assert improved == {1, 2, 3}


def test_full_memos_are_emptied_and_do_not_change_the_advice(monkeypatch):
    variant = Variant(3, 6)
    lengths = follow_advice(variant, list_codes(variant), 4)
    remembered = len(get_player(variant).cost_memo)
    clear_caches()
    monkeypatch.setattr(exact, "MEMO_LIMIT", 20)
    assert follow_advice(variant, list_codes(variant), 4) == lengths
    assert len(get_player(variant).cost_memo) + len(get_player(variant).miss_memo) <= 20 < remembered


def test_on_a_larger_game_the_heuristic_misses_fewer_codes_when_it_knows_the_limit():
    variant = Variant(4, 7, duplicates=False)
    opening = advise(variant, []).guess
    pins, codes = max(split(list_codes(variant), opening).items(), key=lambda item: len(item[1]))
    history = (Row(opening, pins),)
    unlimited = follow_advice(variant, codes, None, history)
    assert follow_advice(variant, codes, 10, history) == unlimited
    assert score(follow_advice(variant, codes, 3, history), 2)[0] < score(unlimited, 2)[0]


@pytest.mark.parametrize("variant", [Variant(), Variant(5, 8), Variant(6, 8, duplicates=False)], ids=str)
def test_the_last_guess_can_always_win(variant):
    generator = Random(3)
    for _ in range(5):
        secret, *guesses = (draw_code(variant, generator) for _ in range(4))
        history = [Row(guess, count_pins(secret, guess)) for guess in guesses]
        last = advise(variant, history, 4).guess
        assert all(count_pins(last, row.guess) == row.pins for row in history)
        assert variant.duplicates or len(set(last)) == variant.pegs
