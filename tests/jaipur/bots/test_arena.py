from itertools import product
from math import comb

import pytest

from jaipur.bots.arena import Game, compute_standing, get_contender, play_paired_games
from jaipur.bots.simple import choose_greedy_move


def games(*shares):
    return [Game(share, 0) for share in shares]


def test_each_deal_is_played_from_both_seats():
    openings = []

    def watching(name):
        def play(known, generator):
            if known.deck_count == 40 and not known.sold and not known.exchanges_in_a_row:
                openings.append((name, known))
            return choose_greedy_move(known, generator)

        return play

    assert len(list(play_paired_games(watching("a"), watching("b"), pairs=2))) == 4
    names, deals = zip(*openings, strict=True)
    assert names == ("a", "b", "a", "b")
    assert deals[0] == deals[1] != deals[2] == deals[3]


def test_the_seed_fixes_the_games():
    first, again, other = (
        list(play_paired_games(choose_greedy_move, get_contender("easy"), 2, seed)) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_games_are_told_from_the_first_contenders_side():
    assert all(
        game.share == 1 and game.margin > 0
        for game in play_paired_games(choose_greedy_move, get_contender("random"), 2)
    )
    assert all(
        game.share == 0 and game.margin < 0
        for game in play_paired_games(get_contender("random"), choose_greedy_move, 2)
    )


def test_a_draw_is_half_a_win():
    result = compute_standing([Game(1, 9), Game(0.5, 0), Game(0, -3), Game(1, 2)])
    assert (result.wins, result.draws, result.losses, result.rate, result.margin) == (2, 1, 1, 0.625, 2)


def test_independent_games_get_wilsons_interval():
    result = compute_standing(games(*[1, 1, 1, 0, 0, 1, 0, 0] * 25))
    assert (result.low, result.high) == pytest.approx((0.4314, 0.5686), abs=1e-4)


def test_the_same_wins_say_more_when_each_deal_is_split_and_less_when_it_is_swept():
    split, independent, swept = (
        compute_standing(games(*shares)) for shares in ([1, 0] * 48, [1, 1, 1, 0, 0, 1, 0, 0] * 12, [1, 1, 0, 0] * 24)
    )
    assert swept.low < independent.low < split.low < 0.5 < split.high < independent.high < swept.high


def test_a_clean_sweep_is_not_a_certainty():
    won, nearly, lost = (compute_standing(games(*shares)) for shares in ([1] * 100, [0] + [1] * 99, [0] * 100))
    assert nearly.low < won.low < 0.96
    assert (won.high, lost.low, lost.high) == pytest.approx((1, 0, 1 - won.low))


@pytest.mark.parametrize(
    ("both", "one"),
    [(0.25, 0.5), (0.5, 0), (0.05, 0.9), (0.2, 0.8), (0.49, 0.42), (0.7, 0), (0.81, 0.18), (0.9, 0), (0.96, 0.04)],
)
def test_the_interval_holds_the_true_rate_about_95_times_in_100(both, one):
    """The check is exact, over every result of 30 pairs, won twice with the chance `both` and split with `one`."""
    covered = 0
    for swept, split in product(range(31), repeat=2):
        if (lost := 30 - swept - split) >= 0:
            chance = comb(30, swept) * comb(30 - swept, split) * both**swept * one**split * (1 - both - one) ** lost
            result = compute_standing(games(*[1, 1] * swept, *[1, 0] * split, *[0, 0] * lost))
            covered += chance * (result.low <= both + one / 2 <= result.high)
    assert 0.92 < covered < 0.999


@pytest.mark.parametrize(("stronger", "weaker", "least"), [("easy", "random", 9), ("medium", "greedy", 7)])
def test_the_shipped_bots_beat_their_yardsticks(stronger, weaker, least):
    assert compute_standing(list(play_paired_games(get_contender(stronger), get_contender(weaker), 5))).wins >= least


def test_the_hard_bots_evaluation_beats_the_greedy_player_without_any_search():
    assert (
        compute_standing(list(play_paired_games(get_contender("hard", iterations=0), choose_greedy_move, 10))).wins
        >= 16
    )
