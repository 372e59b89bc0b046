import pytest

from jaipur import rules
from jaipur.rules import Card, Selection
from tests.jaipur.rules.tables import cards, exchange, play_random_round


@pytest.mark.parametrize(
    ("market", "own", "move"),
    [
        ("g", "", rules.TakeGood(Card.GOLD)),
        ("m", "", rules.TakeCamels()),
        ("mmm", "", rules.TakeCamels()),
        ("gg", "mc", exchange("gg", "cm")),
        ("g", "c", exchange("g", "c")),
        ("", "lll", rules.Sell(Card.LEATHER, 3)),
    ],
)
def test_picked_cards_make_a_move(market, own, move):
    assert rules.read_selection(Selection(cards(market), cards(own))) == move


@pytest.mark.parametrize(
    ("market", "own", "advice"),
    [
        ("", "", "Pick cards"),
        ("mg", "", "all together"),
        ("mm", "cc", "all together"),
        ("gd", "", "2 more cards to give"),
        ("gd", "m", "1 more card to give"),
        ("g", "clm", "2 more goods to take"),
        ("", "m", "Camels cannot be sold"),
        ("", "cl", "one good at a time"),
    ],
)
def test_cards_that_make_no_move_say_what_to_pick_next(market, own, advice):
    with pytest.raises(rules.MalformedMove, match=advice):
        rules.read_selection(Selection(cards(market), cards(own)))


@pytest.mark.parametrize("seed", range(3))
def test_every_legal_move_can_be_picked(seed):
    for position, *_ in play_random_round(seed):
        for move in rules.legal_moves(rules.build_knowledge(position, position.turn)):
            assert rules.read_selection(rules.select_cards(move, position.market)) == move
