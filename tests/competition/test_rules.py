from collections import Counter
from itertools import combinations

import pytest

from club.rules.pairings import choose_next_games, count_games, list_pairings
from club.rules.ratings import NEWCOMER, Skill, rate


@pytest.mark.parametrize("games", [1, 2, 3])
@pytest.mark.parametrize("entrants", [2, 3, 4, 7, 30])
def test_everyone_meets_everyone_and_begins_half_of_their_games(entrants, games):
    pairings = list(list_pairings(entrants, games))
    counts = Counter(pairings)
    assert len(pairings) == count_games(entrants, games)
    for low, high in combinations(range(entrants), 2):
        assert sorted([counts[low, high], counts[high, low]]) == [games // 2, games - games // 2]
    for entrant in range(entrants):
        assert abs(sum((first == entrant) - (second == entrant) for first, second in pairings)) <= 1


@pytest.mark.parametrize("entrants", [4, 7, 30])
def test_games_of_equal_length_leave_nobody_idle_who_could_play(entrants):
    waiting = {key: (key, *pair) for key, pair in enumerate(list_pairings(entrants, 2))}
    while waiting:
        chosen = [waiting.pop(key) for key in choose_next_games(waiting.values(), [])]
        assert len({entrant for game in chosen for entrant in game[1:]}) == 2 * len(chosen) == entrants // 2 * 2


def test_a_free_pair_does_not_wait_for_its_round():
    assert choose_next_games([(1, 0, 2), (2, 1, 3), (3, 2, 3)], busy=[0, 1]) == [3]


def test_a_win_moves_two_newcomers_apart_and_a_draw_does_not():
    loser, winner = rate([NEWCOMER, NEWCOMER], [1])
    assert winner.rating - 1500 == pytest.approx(1500 - loser.rating) == pytest.approx(158.1, abs=0.1)
    assert winner.uncertainty == loser.uncertainty < 500
    assert [skill.rating for skill in rate([NEWCOMER, NEWCOMER], [])] == pytest.approx([1500, 1500])


def test_a_draw_favours_the_weaker_and_a_larger_table_has_one_gainer():
    weak, strong = rate([Skill(1200, 100), Skill(1800, 100)], [])
    assert (weak.rating > 1200, strong.rating < 1800) == (True, True)
    assert [skill.rating > 1500 for skill in rate([NEWCOMER] * 6, [4])] == [False] * 4 + [True, False]
