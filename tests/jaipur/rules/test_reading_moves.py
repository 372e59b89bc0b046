import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jaipur.rules import Action, Card, MalformedMove, Resign, Sell, TakeCamels, TakeGood, read_move, write_move
from tests.jaipur.rules.tables import exchange


@pytest.mark.parametrize(
    ("form", "move"),
    [
        ({"action": "take-good", "good": "gold"}, TakeGood(Card.GOLD)),
        ({"action": "exchange", "take": ["gold", "gold"], "give": ["cloth", "camel"]}, exchange("gg", "cm")),
        ({"action": "take-camels"}, TakeCamels()),
        ({"action": "sell", "good": "leather", "count": 3}, Sell(Card.LEATHER, 3)),
        ({"action": "resign"}, Resign()),
    ],
)
def test_a_move_and_its_form_give_each_other(form, move):
    assert read_move(form["action"], form) == move
    assert write_move(move) == form


@pytest.mark.parametrize("count", [3, 3.0, "3", " 3 "])
def test_case_spaces_and_unknown_fields_do_not_matter(count):
    assert read_move("sell", {"good": " Leather ", "count": count, "note": 1}) == Sell(Card.LEATHER, 3)


@pytest.mark.parametrize(
    ("action", "body", "cause"),
    [
        ("steal", {}, "“steal” is not a move"),
        ("take-good", {}, "needs “good”"),
        ("take-good", {"good": None}, "needs “good”"),
        ("take-good", {"good": "rubies"}, "“rubies” is not a card"),
        ("take-good", {"good": ["gold"]}, "is not a card"),
        ("sell", {"good": "gold"}, "needs “count”"),
        ("sell", {"good": "gold", "count": True}, "whole number"),
        ("sell", {"good": "gold", "count": 2.5}, "whole number"),
        ("exchange", {"take": ["gold"]}, "needs “give”"),
        ("exchange", {"take": "gold", "give": []}, "“take” must be a list"),
        ("exchange", {"take": [], "give": {"camel": 2}}, "“give” must be a list"),
        ("exchange", {"take": [1], "give": []}, "“1” is not a card"),
        ("exchange", {"take": ["gold"] * 500_000, "give": []}, "more cards than the game has"),
    ],
)
def test_a_malformed_move_names_its_cause(action, body, cause):
    with pytest.raises(MalformedMove, match=cause) as raised:
        read_move(action, body)
    assert (raised.value.code, raised.value.status) == ("INVALID_MOVE", 400)


def test_an_illegal_move_is_still_well_formed():
    assert read_move("sell", {"good": "camel", "count": -1}) == Sell(Card.CAMEL, -1)


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from(Card)
VALUES = SCALARS | st.lists(SCALARS, max_size=3)


@settings(deadline=None)
@given(st.sampled_from(Action), st.fixed_dictionaries(dict.fromkeys(("good", "count", "take", "give"), VALUES)))
def test_any_body_gives_a_move_or_a_refusal(action, body):
    try:
        move = read_move(action, body)
    except MalformedMove:
        return
    assert read_move(action, write_move(move)) == move
