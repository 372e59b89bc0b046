from random import Random

import pytest

from jaipur import rules
from jaipur.rules import Card, Player
from tests.jaipur.rules.tables import table


def end_round(match, winner):
    players = tuple(Player((), 0, tokens=(5,) if seat == winner else ()) for seat in rules.SEATS)
    return rules.play(match._replace(position=table(deck="", players=players)), 0, rules.TakeGood(Card.GOLD), Random)


def after_rounds(rounds, winners):
    match = rules.new_match(rounds, Random(0))
    for winner in winners:
        assert not match.finished
        match = end_round(match, winner).match
    return match


def test_a_new_match_is_in_its_first_round():
    match = rules.new_match(3, Random(0))
    assert (match.round, match.rounds_won, match.winner, match.finished) == (1, (0, 0), None, False)
    assert match.position == rules.deal(Random(0))


def test_a_match_has_one_round_or_three():
    with pytest.raises(ValueError, match="not 2"):
        rules.new_match(2, Random(0))


@pytest.mark.parametrize("winner", [0, 1, None])
def test_a_single_round_ends_the_match_even_in_a_draw(winner):
    match = after_rounds(1, [winner])
    assert (match.finished, match.winner, match.round) == (True, winner, 1)


@pytest.mark.parametrize(
    ("winners", "won", "winner"),
    [([0, 0], (2, 0), 0), ([0, 1, 1], (1, 2), 1), ([1, None, 0, None, 0], (2, 1), 0), ([None, 1, 1], (0, 2), 1)],
)
def test_the_first_to_two_rounds_wins(winners, won, winner):
    match = after_rounds(3, winners)
    assert (match.finished, match.rounds_won, match.winner, match.round) == (True, won, winner, len(winners))
    assert [result.winner for result in match.results] == winners


@pytest.mark.parametrize(
    ("winners", "starter"), [([0], 1), ([1], 0), ([None], 1), ([None, None], 0), ([0, None], 0), ([1, None], 1)]
)
def test_the_loser_starts_or_after_a_draw_whoever_did_not(winners, starter):
    match = after_rounds(3, winners)
    assert (match.position.turn, match.starter, match.winner) == (starter, starter, None)


def test_the_next_round_is_dealt_at_once_by_its_own_generator():
    turn = end_round(after_rounds(3, [1]), 0)
    assert turn.position.ending == "deck"
    assert (turn.match.round, turn.match.position) == (3, rules.deal(Random(3), starter=1))


def test_resigning_loses_the_whole_match_even_a_round_ahead():
    match = rules.play(after_rounds(3, [1]), 1, rules.Resign(), Random).match
    assert (match.finished, match.winner, match.results[-1].reason) == (True, 0, "resigned")
