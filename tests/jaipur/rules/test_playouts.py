from collections import Counter
from itertools import combinations_with_replacement

import pytest

from jaipur import rules
from jaipur.rules import Card
from tests.jaipur.rules.tables import play_random_round, table

CONCEIVABLE = [
    rules.TakeCamels(),
    *map(rules.TakeGood, Card),
    *(rules.Sell(card, count) for card in Card for count in range(9)),
]


def is_allowed(position, move):
    try:
        rules.apply(position, position.turn, move)
    except rules.IllegalMove:
        return False
    return True


@pytest.mark.parametrize("seed", range(25))
def test_no_card_or_token_is_lost_or_made(seed):
    for before, _, position, outcome in play_random_round(seed):
        first, second = position.players
        cards = position.market + position.deck + position.sold + first.hand + second.hand
        assert Counter(cards + (Card.CAMEL,) * (first.herd + second.herd)) == rules.CARDS
        assert sorted(sum(position.goods_piles, first.tokens + second.tokens)) == sorted(
            sum(rules.GOODS_TOKENS.values(), ())
        )
        assert sorted(sum(position.bonus_piles, first.bonuses + second.bonuses)) == sorted(
            sum(rules.BONUS_TOKENS.values(), ())
        )
        assert Counter(before.market + outcome.drawn + outcome.given) == Counter(position.market + outcome.taken)
        assert (len(position.market) < 5) == (position.ending == "deck")
        for player in position.players:
            assert len(player.hand) <= 7
            assert player.herd >= 0
            assert Counter(player.seen) <= Counter(player.hand)


@pytest.mark.parametrize("seed", range(3))
def test_the_listed_moves_are_exactly_those_that_apply_accepts(seed):
    for position, *_ in list(play_random_round(seed))[::4]:
        exchanges = [
            rules.Exchange(take, give)
            for size in range(6)
            for take in combinations_with_replacement(Card, size)
            if Counter(take) <= Counter(position.market)
            for give in combinations_with_replacement(Card, size)
        ]
        listed = rules.legal_moves(rules.build_knowledge(position, position.turn))
        assert Counter(listed) == Counter(move for move in CONCEIVABLE + exchanges if is_allowed(position, move))


def test_a_seat_that_is_not_to_move_has_no_moves():
    assert rules.legal_moves(rules.build_knowledge(table(), 1)) == []
    assert rules.legal_moves(rules.build_knowledge(table(ending=rules.Ending.DECK), 0)) == []
