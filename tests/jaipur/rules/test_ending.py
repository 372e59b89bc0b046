import pytest

from jaipur.rules import Card, Ending, Player, Resign, Sell, TakeCamels, TakeGood, Tally, apply, score_round
from tests.jaipur.rules.tables import cards, exchange, refusal, table


def score_players(first, second):
    return score_round(table(players=(first, second), ending=Ending.DECK))


def test_the_third_empty_pile_ends_the_round_at_once():
    before = table(hand="ccc", piles={Card.GOLD: (), Card.SPICE: (), Card.CLOTH: (1, 1)})
    assert apply(before, 0, Sell(Card.CLOTH, 1))[0].ending is None
    result = score_round(apply(before, 0, Sell(Card.CLOTH, 3))[0])
    assert (result.reason, result.players[0].total) == ("tokens", 4)


def test_empty_bonus_piles_end_nothing():
    assert apply(table(hand="c", bonus_piles=((), (), ())), 0, Sell(Card.CLOTH, 1))[0].ending is None


def test_an_empty_deck_with_a_full_market_plays_on():
    position, _ = apply(table(hand="pp", deck="s"), 0, TakeGood(Card.GOLD))
    assert (position.deck, score_round(position)) == ((), None)
    position, _ = apply(position, 1, Sell(Card.CLOTH, 1))
    position, _ = apply(position, 0, exchange("ds", "pp"))
    assert position.ending is None


def test_a_failed_refill_ends_the_round_and_the_card_is_kept():
    after, _ = apply(table("dgcmm", deck=""), 0, TakeGood(Card.GOLD))
    assert (after.ending, after.market, after.players[0].hand) == ("deck", cards("dcmm"), cards("g"))


def test_after_a_partial_refill_the_market_shows_what_is_left():
    after, outcome = apply(table("mdmgm", deck="s"), 0, TakeCamels())
    assert (after.ending, after.market, after.deck, outcome.drawn) == ("deck", cards("sdg"), (), cards("s"))
    assert score_round(after).players[0].camel == 5


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("move", [TakeCamels(), TakeGood(Card.CAMEL), Sell(Card.GOLD, 0), exchange("", ""), Resign()])
def test_game_over_comes_before_every_other_refusal(seat, move):
    assert refusal(table(ending=Ending.TOKENS), move, seat) == "GAME_OVER"


@pytest.mark.parametrize("move", [TakeCamels(), TakeGood(Card.CAMEL), Sell(Card.GOLD, 0), exchange("", "")])
def test_not_your_turn_comes_next(move):
    assert refusal(table(), move, seat=1) == "NOT_YOUR_TURN"


def test_the_count_adds_goods_bonuses_and_the_larger_herd():
    result = score_players(
        Player(cards("ddd"), 1, tokens=(7, 7, 1), bonuses=(2,)), Player((), 2, tokens=(5,), bonuses=(1, 4))
    )
    assert result.players == (Tally(15, 2, 0, 3, 1), Tally(5, 5, 5, 1, 2))
    assert [tally.total for tally in result.players] == [17, 15]
    assert result.winner == 0


@pytest.mark.parametrize("herd", [0, 3])
def test_equal_herds_give_nobody_the_camel_token(herd):
    assert [tally.camel for tally in score_players(Player((), herd), Player((), herd)).players] == [0, 0]


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        pytest.param(Player((), 0, tokens=(7,)), Player((), 0, tokens=(1, 1), bonuses=(2, 2)), id="points"),
        pytest.param(Player((), 0, tokens=(5,), bonuses=(1,)), Player((), 0, tokens=(2, 2, 2)), id="bonus tokens"),
        pytest.param(Player((), 0, tokens=(3, 3), bonuses=(1,)), Player((), 0, tokens=(5,), bonuses=(2,)), id="goods"),
        pytest.param(Player((), 0, tokens=(5, 1)), Player((), 1, tokens=(1,)), id="the camel token is no bonus token"),
    ],
)
def test_points_decide_then_bonus_tokens_then_goods_tokens(winner, loser):
    assert (score_players(winner, loser).winner, score_players(loser, winner).winner) == (0, 1)


def test_a_full_tie_is_a_draw():
    assert score_players(Player((), 0, tokens=(5, 1)), Player((), 0, tokens=(3, 3))).winner is None


@pytest.mark.parametrize("seat", [0, 1])
def test_resigning_loses_on_either_turn_whatever_the_points(seat):
    result = score_round(apply(table(other=Player((), 4, tokens=(7, 7))), seat, Resign())[0])
    assert (result.reason, result.winner) == ("resigned", 1 - seat)
