import pytest

from jaipur.bots.arena import Game, contender, paired_games, standing
from jaipur.bots.simple import greedy


def games(*shares):
    return [Game(share, 0) for share in shares]


def test_each_deal_is_played_from_both_seats():
    openings = []

    def watching(name):
        def play(known, generator):
            if known.deck_count == 40 and not known.sold and not known.exchanges_in_a_row:
                openings.append((name, known))
            return greedy(known, generator)

        return play

    assert len(list(paired_games(watching("a"), watching("b"), pairs=2))) == 4
    names, deals = zip(*openings, strict=True)
    assert names == ("a", "b", "a", "b")
    assert deals[0] == deals[1] != deals[2] == deals[3]


def test_the_seed_fixes_the_games():
    first, again, other = (list(paired_games(greedy, contender("easy"), 2, seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_games_are_told_from_the_first_contenders_side():
    assert all(game.share == 1 and game.margin > 0 for game in paired_games(greedy, contender("random"), 2))
    assert all(game.share == 0 and game.margin < 0 for game in paired_games(contender("random"), greedy, 2))


def test_a_draw_is_half_a_win():
    result = standing([Game(1, 9), Game(0.5, 0), Game(0, -3), Game(1, 2)])
    assert (result.wins, result.draws, result.losses, result.rate, result.margin) == (2, 1, 1, 0.625, 2)


@pytest.mark.parametrize(
    ("shares", "low", "high"),
    [
        pytest.param([1, 1] * 50, 0.9630, 1, id="100 wins of 100"),
        pytest.param([0, 0] * 50, 0, 0.0370, id="no win"),
        pytest.param([1, 0] * 50, 0.4038, 0.5962, id="split pairs count as 100 games"),
        pytest.param([1, 1, 0, 0] * 25, 0.3664, 0.6336, id="pairs that agree count as 50"),
    ],
)
def test_the_interval_is_wilsons(shares, low, high):
    result = standing(games(*shares))
    assert (result.low, result.high) == pytest.approx((low, high), abs=1e-4)


@pytest.mark.parametrize(("stronger", "weaker", "least"), [("easy", "random", 9), ("medium", "greedy", 7)])
def test_the_shipped_bots_beat_their_yardsticks(stronger, weaker, least):
    assert standing(list(paired_games(contender(stronger), contender(weaker), 5))).wins >= least


def test_the_hard_bots_evaluation_beats_the_greedy_player_without_any_search():
    assert standing(list(paired_games(contender("hard", iterations=0), greedy, 10))).wins >= 16
