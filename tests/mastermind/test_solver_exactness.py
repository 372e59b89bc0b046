"""Compare the solver with a search with no bounds, no symmetry and no NumPy, built on the rules alone."""

from collections import defaultdict
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from mastermind.rules import Row, Variant, count_pins, draw_code
from mastermind.solver import advise, exact, review
from mastermind.solver.space import Space
from mastermind.solver.symmetry import list_distinct_guesses


class BruteForce:
    def __init__(self, variant):
        self.guesses = list(product(variant.palette, repeat=variant.pegs))
        self.codes = [code for code in self.guesses if variant.duplicates or len(set(code)) == len(code)]
        self.pins = cache(lambda code: [count_pins(code, guess) for guess in self.guesses])
        self.cost = cache(self._cost)

    def _cost(self, codes):
        if len(codes) <= 2:
            return 2 * len(codes) - 1
        splits = set(zip(*map(self.pins, codes), strict=True))
        return min(self.cost_of_split(codes, pins) for pins in splits if len(set(pins)) > 1)

    def cost_of_split(self, codes, pins):
        parts = defaultdict(list)
        for code, earned in zip(codes, pins, strict=True):
            if earned.black < len(code):
                parts[earned].append(code)
        return len(codes) + sum(self.cost(tuple(part)) for part in parts.values())

    def expected(self, codes, guess):
        return self.cost_of_split(codes, [count_pins(code, guess) for code in codes]) / len(codes)


def assert_matches_brute_force(brute, variant, history, codes, played):
    advice = advise(variant, history)
    assert (advice.exact, advice.candidates) == (True, len(codes))
    assert advice.expected_guesses == brute.cost(codes) / len(codes) == brute.expected(codes, advice.guess)
    last = review(variant, [*history, Row(played, count_pins(codes[0], played))]).guesses[-1]
    assert last.expected_guesses == brute.expected(codes, played)
    assert last.best_expected_guesses == brute.expected(codes, last.best_guess) == advice.expected_guesses


@pytest.mark.parametrize("shape", [(3, 2), (3, 3), (4, 2), (5, 2), (3, 3, False), (3, 4, False)], ids=str)
def test_small_games_match_brute_force_with_symmetry_used_everywhere(shape, monkeypatch):
    monkeypatch.setattr(exact, "_MIN_CANDIDATES_FOR_SYMMETRY", 3)
    variant = Variant(*shape)
    brute = BruteForce(variant)
    for played in Random(3).sample(brute.guesses, 5):
        assert_matches_brute_force(brute, variant, [], tuple(brute.codes), played)


@pytest.mark.parametrize("seed", range(8))
def test_late_standard_positions_match_brute_force(seed):
    variant, generator = Variant(), Random(seed)
    brute = BruteForce(variant)
    codes = ()
    while len(codes) < 7:
        code, history, codes = draw_code(variant, generator), [], tuple(brute.codes)
        while len(codes) > 12:
            guess = draw_code(variant, generator)
            history.append(Row(guess, count_pins(code, guess)))
            codes = tuple(other for other in codes if count_pins(other, guess) == history[-1].pins)
    assert_matches_brute_force(brute, variant, history, codes, draw_code(variant, generator))


def test_symmetry_never_changes_a_cost_in_the_middle_of_a_standard_game(monkeypatch):
    space = Space(Variant())
    positions = [part for guess in (0, 7, 51) for part in space.split(guess, space.codes).values() if len(part) <= 100]
    costs = []
    for threshold in (3, space.size + 1):
        monkeypatch.setattr(exact, "_MIN_CANDIDATES_FOR_SYMMETRY", threshold)
        player = exact.ExactPlayer(space)
        costs.append([(player.compute_cost(part), player.choose_guess(part)) for part in positions])
    assert costs[0] == costs[1]


def test_the_standard_game_has_five_different_openings():
    space = Space(Variant())
    openings = [
        "".join(color[0] for color in space.decode(guess)) for guess in list_distinct_guesses(space, space.codes)
    ]
    assert openings == ["rrrr", "rrrg", "rrgg", "rrgb", "rgby"]


def test_equal_colour_counts_are_not_taken_for_a_symmetry():
    space = Space(Variant(3, 4))
    candidates = np.array([int(digits, 4) for digits in ("000", "011", "122", "133", "201", "223", "310", "332")])

    def list_part_shapes(guesses):
        return {tuple(row) for sizes in space.count_part_sizes(guesses, candidates) for row in sizes.tolist()}

    assert list_part_shapes(list_distinct_guesses(space, candidates)) == list_part_shapes(space.guesses)


@pytest.mark.parametrize("shape", [(3, 2), (4, 6), (5, 7), (6, 8)], ids=str)
def test_pins_in_bulk_are_those_of_the_rules(shape):
    space = Space(Variant(*shape))
    numbers = np.random.default_rng(4).integers(space.size, size=40)
    codes = [space.decode(number) for number in numbers]
    assert [space.encode(code) for code in codes] == numbers.tolist()
    assert [[space.pins[outcome] for outcome in row] for row in space.compute_outcomes(numbers, numbers)] == [
        [count_pins(code, guess) for code in codes] for guess in codes
    ]
