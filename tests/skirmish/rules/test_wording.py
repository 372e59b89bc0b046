import pytest

from mapeditor.rules import Mode
from skirmish.rules import CURRENT, Effect, Ruleset, describe_effect, describe_rules, name_effect


def write_all(ruleset):
    phrases = [phrase for mode in Mode for phrase in describe_rules(ruleset, mode)]
    return [str(phrase) for phrase in [*phrases, *(describe_effect(ruleset, effect) for effect in Effect)]]


@pytest.mark.parametrize("field", sorted(set(Ruleset._fields) - {"version", "attack_die", "defence_die"}))
def test_the_words_follow_each_number(field):
    assert write_all(CURRENT._replace(**{field: 77})) != write_all(CURRENT)


def test_a_die_in_the_words_is_an_ordinary_one():
    assert (CURRENT.attack_die, CURRENT.defence_die) == (6, 6)


@pytest.mark.parametrize("mode", Mode)
def test_the_rules_fit_one_screen(mode):
    assert sum(len(str(phrase).split()) for phrase in describe_rules(CURRENT, mode)) < 250


def test_each_item_has_its_own_name_and_line():
    assert len({str(name_effect(effect)) for effect in Effect}) == len(Effect)
    assert len({str(describe_effect(CURRENT, effect)) for effect in Effect}) == len(Effect)
