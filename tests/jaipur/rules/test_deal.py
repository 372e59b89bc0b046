from collections import Counter
from random import Random

import pytest

from jaipur import rules
from jaipur.rules import Card

DEALS = 4000


@pytest.fixture(scope="module")
def deals():
    generator = Random(1)
    return [rules.deal(generator) for _ in range(DEALS)]


def assert_likely(observed, chance):
    assert abs(observed - DEALS * chance) < 4.5 * (DEALS * chance * (1 - chance)) ** 0.5


def test_the_box_holds_55_cards():
    assert rules.CARDS == {"diamonds": 6, "gold": 6, "silver": 6, "cloth": 8, "spice": 8, "leather": 10, "camel": 11}


def test_the_piles_start_full(deals):
    assert deals[0].tokens == {
        "diamonds": (7, 7, 5, 5, 5),
        "gold": (6, 6, 5, 5, 5),
        "silver": (5, 5, 5, 5, 5),
        "cloth": (5, 3, 3, 2, 2, 1, 1),
        "spice": (5, 3, 3, 2, 2, 1, 1),
        "leather": (4, 3, 2, 1, 1, 1, 1, 1, 1),
    }
    assert {size: sorted(pile) for size, pile in deals[0].bonuses.items()} == {
        3: [1, 1, 2, 2, 2, 3, 3],
        4: [4, 4, 5, 5, 6, 6],
        5: [8, 8, 9, 10, 10],
    }


def test_dealt_camels_join_the_herd_and_are_not_replaced(deals):
    for position in deals:
        assert position.market[:3] == (Card.CAMEL,) * 3
        assert (len(position.market), len(position.deck), position.turn) == (5, 40, 0)
        for player in position.players:
            assert Card.CAMEL not in player.hand
            assert len(player.hand) + player.herd == 5


def test_every_free_place_is_as_likely_to_get_each_card(deals):
    for card, copies in {**rules.CARDS, Card.CAMEL: 8}.items():
        for place in (3, 4):
            assert_likely(sum(position.market[place] is card for position in deals), copies / 52)
        for place in (0, 20, 39):
            assert_likely(sum(position.deck[place] is card for position in deals), copies / 52)


@pytest.mark.parametrize("seat", rules.SEATS)
def test_both_seats_get_camels_as_chance_would_have_it(deals, seat):
    no_camel = 44 * 43 * 42 * 41 * 40 / (52 * 51 * 50 * 49 * 48)
    assert_likely(sum(position.players[seat].herd == 0 for position in deals), no_camel)


def test_bonus_piles_are_shuffled(deals):
    for size, pile in rules.BONUS_TOKENS.items():
        on_top = Counter(position.bonuses[size][0] for position in deals)
        for value in pile:
            assert_likely(on_top[value], pile.count(value) / len(pile))


def test_the_generator_alone_decides_the_deal():
    assert rules.deal(Random(7)) == rules.deal(Random(7)) != rules.deal(Random(8))
