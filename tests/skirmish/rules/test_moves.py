import pytest

from skirmish.rules import END, MalformedMove, read_move
from tests.skirmish.drawing import read


def test_a_move_is_read_as_people_type_it():
    assert read_move({"action": " Walk ", "row": "1", "col": 2.0, "cost": 99}) == read("walk 1 2")
    assert read_move({"action": "END", "row": "anything"}) == END


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "needs “action”"),
        ({"action": "fly"}, "“fly” is not a move: walk, open"),
        ({"action": ["walk"]}, "is not a move"),
        ({"action": "walk", "row": 1}, "needs “col”"),
        ({"action": "attack", "row": True, "col": 1}, "“row” must be a whole number"),
        ({"action": "open", "row": 1, "col": 1.5}, "“col” must be a whole number, not “1.5”"),
    ],
)
def test_a_malformed_move_names_its_cause(body, cause):
    with pytest.raises(MalformedMove, match=cause) as refusal:
        read_move(body)
    assert refusal.value.code == "INVALID_MOVE"
