import pytest

from jaipur.rules import Outcome, TakeCamels, apply
from tests.jaipur.rules.tables import cards, exchange, refusal, table


def test_given_cards_take_the_places_of_the_taken_ones_with_no_refill():
    before = table("gmgpl", hand="cl", herd=2)
    after, outcome = apply(before, 0, exchange("gg", "cm"))
    assert (after.market, after.deck, after.turn) == (cards("cmmpl"), before.deck, 1)
    assert (after.players[0].hand, after.players[0].herd) == (cards("ggl"), 1)
    assert outcome == Outcome(taken=cards("gg"), given=cards("cm"))


def test_five_camels_buy_the_whole_market():
    after, _ = apply(table("dgscp", hand="ll", herd=5), 0, exchange("dgscp", "mmmmm"))
    assert (after.market, after.players[0].hand, after.players[0].herd) == (cards("mmmmm"), cards("dgscpll"), 0)


@pytest.mark.parametrize(
    ("take", "give", "code"),
    [
        ("", "", "EXCHANGE_TOO_SMALL"),
        ("d", "l", "EXCHANGE_TOO_SMALL"),
        ("d", "m", "EXCHANGE_TOO_SMALL"),
        ("dg", "l", "UNEVEN_EXCHANGE"),
        ("dg", "llm", "UNEVEN_EXCHANGE"),
        ("dm", "ll", "NOT_A_GOOD"),
        ("mm", "ll", "NOT_A_GOOD"),
        ("dc", "cl", "SAME_GOOD"),
        ("dgc", "cll", "SAME_GOOD"),
        ("dd", "ll", "NOT_IN_MARKET"),
        ("ds", "ll", "NOT_IN_MARKET"),
        ("dg", "cc", "NOT_IN_HAND"),
        ("dg", "pl", "NOT_IN_HAND"),
        ("dg", "mm", "NOT_IN_HERD"),
    ],
)
def test_each_broken_rule_has_its_code(take, give, code):
    assert refusal(table("dgcmm", hand="cll", herd=1), exchange(take, give)) == code


def test_the_hand_limit_holds_after_an_exchange():
    six = table(hand="ppplll", herd=3)
    assert refusal(six, exchange("dg", "mm")) == "HAND_FULL"
    assert len(apply(six, 0, exchange("dg", "lm"))[0].players[0].hand) == 7


def test_a_full_hand_may_exchange_goods_for_goods():
    after, _ = apply(table(hand="pppllll"), 0, exchange("dg", "ll"))
    assert after.players[0].hand == cards("dgpppll")


def test_the_order_of_the_cards_does_not_matter():
    assert exchange("gd", "ml") == exchange("dg", "lm")


def test_exchanges_in_a_row_are_counted_until_another_move():
    first, _ = apply(table(hand="pp"), 0, exchange("dg", "pp"))
    second, _ = apply(first, 1, exchange("pp", "cl"))
    third, _ = apply(second, 0, TakeCamels())
    assert [position.exchanges_in_a_row for position in (first, second, third)] == [1, 2, 0]
