from collections import Counter
from random import Random

import pytest

from jaipur.rules import Card, Player, Sell, TakeGood, apply, build_knowledge, deal
from tests.jaipur.rules.tables import cards, exchange, play_random_round, reshuffle_secrets, table


def seen_after(move, hand, seen):
    position = table("dgcmm", other=Player(cards(hand), 1, cards(seen)), turn=1)
    return build_knowledge(apply(position, 1, move)[0], 0).opponent.seen


def test_nothing_of_a_dealt_hand_is_known():
    assert build_knowledge(deal(Random(0)), 0).opponent.seen == ()


@pytest.mark.parametrize(
    ("move", "hand", "seen", "expected"),
    [
        (TakeGood(Card.GOLD), "gl", "l", "gl"),
        (exchange("dg", "lm"), "pll", "pll", "dgpl"),
        (exchange("dg", "pl"), "pll", "l", "dg"),
        (Sell(Card.LEATHER, 2), "plll", "pl", "p"),
        (Sell(Card.LEATHER, 1), "lll", "ll", "l"),
    ],
)
def test_a_card_is_known_from_when_it_is_taken_until_one_like_it_leaves(move, hand, seen, expected):
    assert seen_after(move, hand, seen) == cards(expected)


def test_the_opponents_bonuses_are_known_by_pile_and_ones_own_by_value():
    position = table(other=Player((), 0, bonuses=(3, 4, 6, 8)))
    assert build_knowledge(position, 0).opponent.bonus_piles == (3, 4, 4, 5)
    assert build_knowledge(position, 1).me.bonuses == (3, 4, 6, 8)


@pytest.mark.parametrize("seat", [0, 1])
def test_shuffling_everything_hidden_changes_nothing_that_a_seat_knows(seat):
    generator, changed = Random(0), 0
    for seed in range(5):
        for position, *_ in play_random_round(seed):
            twin = reshuffle_secrets(position, seat, generator)
            assert build_knowledge(twin, seat) == build_knowledge(position, seat)
            changed += build_knowledge(twin, 1 - seat) != build_knowledge(position, 1 - seat)
    assert changed > 20


def test_the_unseen_cards_are_the_deck_and_the_rest_of_the_other_hand():
    for position, *_ in play_random_round(3):
        other = position.players[1]
        assert Counter(build_knowledge(position, 0).unseen) == Counter(position.deck + other.hand) - Counter(other.seen)
