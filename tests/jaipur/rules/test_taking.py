from jaipur.rules import Card, Outcome, TakeCamels, TakeGood, apply
from tests.jaipur.rules.tables import cards, refusal, table


def test_a_taken_good_is_replaced_where_it_lay():
    after, outcome = apply(table("dgcgm", hand="dl", deck="ps"), 0, TakeGood(Card.GOLD))
    assert (after.market, after.deck, after.turn) == (cards("dpcgm"), cards("s"), 1)
    assert after.players[0].hand == cards("dgl")
    assert outcome == Outcome(taken=cards("g"), drawn=cards("p"))


def test_a_camel_is_not_a_good():
    assert refusal(table(), TakeGood(Card.CAMEL)) == "NOT_A_GOOD"


def test_a_good_must_be_in_the_market():
    assert refusal(table("dgcmm"), TakeGood(Card.SILVER)) == "NOT_IN_MARKET"


def test_a_hand_of_seven_takes_no_good():
    assert refusal(table(hand="cccplll"), TakeGood(Card.GOLD)) == "HAND_FULL"


def test_the_herd_is_not_part_of_the_hand():
    after, _ = apply(table(hand="ccclll", herd=6), 0, TakeGood(Card.GOLD))
    assert (len(after.players[0].hand), after.players[0].herd) == (7, 6)


def test_all_the_camels_are_taken_whatever_the_hand_holds():
    after, outcome = apply(table("mdmgm", hand="cccplll", herd=1, deck="smlp"), 0, TakeCamels())
    assert (after.market, after.deck) == (cards("sdmgl"), cards("p"))
    assert (after.players[0].hand, after.players[0].herd) == (cards("cccplll"), 4)
    assert outcome == Outcome(taken=cards("mmm"), drawn=cards("sml"))


def test_taking_camels_needs_at_least_one():
    assert refusal(table("dgccl"), TakeCamels()) == "NO_CAMELS"


def test_seat_one_takes_into_its_own_hand():
    before = table(turn=1)
    after, _ = apply(before, 1, TakeGood(Card.GOLD))
    assert (after.players[0], after.players[1].hand, after.turn) == (before.players[0], cards("gcl"), 0)
