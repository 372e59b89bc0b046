import pytest

from jaipur.rules import Card, Outcome, Sell, apply
from tests.jaipur.rules.tables import cards, refusal, table


def test_a_sale_wins_the_top_tokens():
    before = table(hand="dccc")
    after, outcome = apply(before, 0, Sell(Card.CLOTH, 2))
    assert outcome == Outcome(sold=cards("cc"), tokens=(5, 3))
    assert (after.players[0].hand, after.players[0].score) == (cards("dc"), 8)
    assert (after.tokens[Card.CLOTH], after.sold) == ((3, 2, 2, 1, 1), cards("cc"))
    assert (after.market, after.deck, after.turn) == (before.market, before.deck, 1)


@pytest.mark.parametrize("letter", "dgs")
def test_precious_goods_go_two_or_more_at_a_time(letter):
    (good,) = cards(letter)
    position = table(hand=letter * 2, piles={good: (5,)})
    assert refusal(position, Sell(good, 1)) == "SALE_TOO_SMALL"
    assert apply(position, 0, Sell(good, 2))[1].tokens == (5,)


@pytest.mark.parametrize(("letter", "points"), [("c", 5), ("p", 5), ("l", 4)])
def test_other_goods_may_go_singly(letter, points):
    assert apply(table(hand=letter), 0, Sell(*cards(letter), 1))[0].players[0].score == points


@pytest.mark.parametrize(
    ("good", "count", "code"),
    [
        (Card.CAMEL, 2, "NOT_A_GOOD"),
        (Card.LEATHER, 0, "SALE_TOO_SMALL"),
        (Card.LEATHER, -1, "SALE_TOO_SMALL"),
        (Card.LEATHER, 3, "NOT_IN_HAND"),
        (Card.LEATHER, 10**30, "NOT_IN_HAND"),
        (Card.SPICE, 1, "NOT_IN_HAND"),
    ],
)
def test_each_broken_rule_has_its_code(good, count, code):
    assert refusal(table(hand="ll", herd=3), Sell(good, count)) == code


@pytest.mark.parametrize(
    ("count", "pile", "bonuses"),
    [(1, None, ()), (2, None, ()), (3, 3, (2,)), (4, 4, (5,)), (5, 5, (9,)), (6, 5, (9,)), (7, 5, (9,))],
)
def test_the_bonus_follows_the_cards_sold(count, pile, bonuses):
    after, outcome = apply(table(hand="l" * 7), 0, Sell(Card.LEATHER, count))
    assert (outcome.bonus_pile, after.players[0].bonuses) == (pile, bonuses)
    assert {size: len(left) for size, left in after.bonuses.items()} == {n: 3 - (n == pile) for n in (3, 4, 5)}


@pytest.mark.parametrize("pile", [(1,), ()])
def test_a_short_or_empty_pile_blocks_neither_the_sale_nor_its_bonus(pile):
    after, outcome = apply(table(hand="cccc", piles={Card.CLOTH: pile}), 0, Sell(Card.CLOTH, 4))
    assert (outcome.tokens, after.players[0].bonuses, after.players[0].hand) == (pile, (5,), ())


def test_an_empty_bonus_pile_gives_nothing_and_borrows_from_no_other():
    before = table(hand="cccc", bonus_piles=((1,), (), (8,)))
    after, outcome = apply(before, 0, Sell(Card.CLOTH, 4))
    assert (outcome.bonus_pile, after.players[0].bonuses, after.bonus_piles) == (None, (), before.bonus_piles)
