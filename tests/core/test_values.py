import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.plain.errors import Refusal
from core.plain.jsontext import read_json
from core.plain.phrases import Phrase, Plural
from core.plain.values import quote_value, read_choice, read_flag, read_name, read_whole


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Dr. Bob\t\r\n", "Dr. Bob"),
        ("\ufeffBob\u00a0", "Bob"),
        ("E\u0301loi\u0308se", "Éloïse"),
        ("100% #1?", "100% #1?"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("e\u0301" * 100, "é" * 100),
        ("...", "..."),
    ],
)
def test_a_name_is_trimmed_and_composed(typed, name):
    assert read_name(typed) == name


@pytest.mark.parametrize(
    "typed", ["", "  ", ".", " .. ", "a/b", "x" * 101, "a\x00", "a\nb", "\x1fa", "a\x7f", "\ud800", 5, None]
)
def test_what_is_not_a_name(typed):
    assert read_name(typed) is None


@pytest.mark.parametrize("typed", [5, 5.0, "5", " 5 ", "+5", "05", "5.0"])
def test_a_whole_number_as_people_send_it(typed):
    assert read_whole(typed) == 5


@pytest.mark.parametrize(
    "typed", [True, 5.5, "5.5", "", "five", "1_0", "٥", float("inf"), None, [5], "0" * 3990 + "x", "9" * 5000]
)
def test_what_is_not_a_whole_number(typed):
    assert read_whole(typed) is None


def test_a_choice_comes_back_in_its_listed_spelling():
    assert [read_choice(typed, ["door", "openDoor"]) for typed in (" OPENDOOR ", "open", 1)] == ["openDoor", None, None]


def test_a_flag_is_true_or_false():
    assert [read_flag(typed) for typed in (True, " False ", 1, "yes")] == [True, False, None, None]


def test_a_quoted_value_is_short_and_on_one_line():
    assert quote_value("a\nb\ud800" + "x" * 100, 6) == "a\ufffdb\ufffdx…"


def test_a_value_in_a_phrase_is_never_read_as_a_template():
    inner = Plural("{count} card", "{count} cards", 2)
    assert str(Phrase("{name}: {items}", name="{items}", items=[inner, "gold"])) == "{items}: 2 cards, gold"


def test_a_refusal_crosses_a_process_boundary():
    refusal = pickle.loads(pickle.dumps(Refusal("NO", Phrase("No {what}.", what="way"))))
    assert (refusal.code, str(refusal)) == ("NO", "No way.")


def depth(value):
    items = list(value.values()) if isinstance(value, dict) else value
    return 1 + max(map(depth, items), default=0) if isinstance(items, list) else 0


TRICKY = st.text('[]{}"\\aé', max_size=5)
VALUES = st.recursive(TRICKY, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TRICKY, inner, max_size=3))


@given(VALUES)
def test_json_may_nest_32_levels_whatever_its_strings_hold(value):
    while depth(value) < 32:
        value = [value, "]"]
    assert read_json(json.dumps(value).encode()) == value
    with pytest.raises(Refusal, match="32 levels"):
        read_json(json.dumps({"[": value}).encode())


def test_only_the_quoted_start_of_a_long_value_is_encoded():
    unencodable = {(): 0}
    assert quote_value([*range(100), unencodable], 10) == "[0, 1, 2,…"
    assert quote_value({"é": [1.5, None]}) == '{"é": [1.5, null]}'
