"""The hard bot at the end of a round, against brute force with the real rules."""

from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest

from jaipur import rules
from jaipur.bots import Level, choose_move
from jaipur.bots import tables as t
from jaipur.bots.catalogue import get_catalogue
from jaipur.bots.endgame import Solver, TooLarge, list_sound_moves
from jaipur.rules import Card, Player, Sell, TakeCamels
from tests.jaipur.bots.endgames import bound_move, find_chance, list_endings, list_late_positions, list_moves, set_lead
from tests.jaipur.rules.tables import cards, reshuffle_secrets, table


def know(position):
    return rules.build_knowledge(position, position.turn)


def choose_at_once(position, **options):
    return choose_move(Level.HARD, know(position), Random(0), stop=lambda: True, **options)


def solve(position, depth):
    _, moves = t.list_legal_moves(t.encode_knowledge(know(position)))
    bounds = Solver(know(position), max_tables=10**7).bound_moves(moves, depth)
    return dict(zip(map(get_catalogue().get_move, moves), zip(*bounds, strict=True), strict=True))


@cache
def list_close_endgames():
    """Return positions in which one of the endings is close, with the true chance of each ending."""
    generator, endgames = Random(0), []
    for late in list_late_positions():
        seat, endings = late.turn, list_endings(late)
        for margin in (-4, -1, 0, 1, 3) if endings else ():
            ended, _ = rules.apply(set_lead(late, 0), seat, generator.choice(endings))
            tallies = rules.score_round(ended).players
            position = set_lead(late, margin - tallies[seat].total + tallies[1 - seat].total)
            seen = position.players[seat].bonuses
            endgames.append(
                (position, {m: find_chance(rules.apply(position, seat, m)[0], seat, seen) for m in endings})
            )
    return endgames


def test_the_chance_of_each_ending_is_that_of_the_rules():
    uncertain = 0
    for position, chances in list_close_endgames():
        for move, bounds in solve(position, 1).items():
            assert bounds == pytest.approx((chances.get(move, 0), chances.get(move, 1)), abs=1e-9)
        uncertain += any(0 < chance < 1 for chance in chances.values())
    assert uncertain > 30


def test_a_certain_win_is_taken_with_no_time_to_think():
    taken = Counter()
    for position, chances in list_close_endgames():
        if 1 in chances.values():
            move = choose_at_once(position)
            assert chances.get(move) == 1
            taken[move.action] += 1
    assert min(taken[action] for action in ("sell", "take-good", "take-camels")) >= 5


def test_a_certain_win_is_taken_after_any_amount_of_thought():
    for position, chances in list_close_endgames()[::4]:
        if 1 in chances.values():
            assert chances.get(choose_move(Level.HARD, know(position), Random(1))) == 1


@pytest.mark.parametrize("behind", [0, 60])
def test_a_certain_loss_is_not_chosen_while_there_is_another_move(behind):
    avoided = 0
    for position, chances in list_close_endgames()[::5]:
        if behind:
            position, chances = set_lead(position, -behind), dict.fromkeys(chances, 0)
        if 0 in chances.values() and any(chances.get(move) != 0 for move in list_moves(position)):
            assert chances.get(choose_at_once(position)) != 0
            avoided += 1
    assert avoided > 20


def count_choices(position):
    known = know(position)
    secret = known.opponent.hand_count - len(known.opponent.seen)
    return len(list_moves(position)) * (1 + len(position.deck)) * 2**secret * (1 + known.opponent.hand_count) ** 2


@pytest.mark.parametrize(("depth", "count"), [(2, 40), (3, 16), (4, 4)])
def test_deeper_bounds_are_those_of_the_rules(depth, count):
    generator, informative = Random(depth), 0
    for late in sorted(list_late_positions(), key=count_choices)[:count]:
        position = set_lead(late, generator.randint(-6, 6))
        solved = solve(position, depth)
        for move in generator.sample(list(solved), min(len(solved), 2)):
            expected = bound_move(position, move, depth)
            assert solved[move] == pytest.approx(expected, abs=1e-9)
            informative += expected != (0, 1) and move not in list_endings(position)
    assert informative >= count // 4


def test_the_search_reads_nothing_hidden():
    for position, _ in list_close_endgames()[2::25]:
        twin = reshuffle_secrets(position, position.turn, Random(0))
        assert np.array_equal(list_sound_moves(know(twin)), list_sound_moves(know(position)))


def test_a_search_that_is_too_large_gives_up():
    known = know(rules.deal(Random(0)))
    with pytest.raises(TooLarge):
        Solver(known).bound_moves(t.list_legal_moves(t.encode_knowledge(known))[1], 3)


def last_turns(market, me, other, **fields):
    """Build a position with an empty deck, in which every card that is not named has been sold."""
    position = table(market, deck="", players=(me, other), **fields)
    return position._replace(sold=know(position).unseen)


@pytest.mark.parametrize(
    ("me", "other", "wins"),
    [
        # The seat holds both 3s of the first bonus pile, so the opponent's token is worth 2 at most.
        (Player((), 0, (), (1,), (3, 3, 2, 2)), Player((), 1, (), (7, 7), (1,)), True),
        (Player((), 0, (), (5, 5), ()), Player((), 1, (), (7, 5), (1,)), False),
        (Player((), 0, (), (5, 1), ()), Player((), 1, (), (6, 5), ()), False),
        (Player((), 0, (), (4, 1, 1), ()), Player((), 1, (), (6, 5), ()), True),
    ],
    ids=["more bonus tokens", "fewer bonus tokens", "a draw", "more goods tokens"],
)
def test_taking_the_camel_token_for_a_tie_is_a_certain_win_only_with_the_tie_break(me, other, wins):
    position = last_turns("mmlll", me, other)
    assert (solve(position, 1)[TakeCamels()] == (1, 1)) == wins
    assert not wins or choose_at_once(position) == TakeCamels()


def test_a_win_in_two_moves_is_found():
    me, other = Player(cards("ddcc"), 0, tokens=(5,)), Player(cards("l"), 0, cards("l"), (7, 7))
    position = last_turns("llllp", me, other)
    assert [get_catalogue().get_move(move) for move in list_sound_moves(know(position))] == [Sell(Card.DIAMONDS, 2)]


@pytest.mark.parametrize(
    ("in_a_row", "may_exchange", "exchanges"),
    [(6, True, True), (6, False, False), (0, False, False), (12, True, False)],
)
def test_a_long_run_of_exchanges_goes_on_a_little_when_all_else_loses(in_a_row, may_exchange, exchanges):
    position = last_turns("llccp", Player((), 2), Player((), 0, tokens=(7, 7)), exchanges_in_a_row=in_a_row)
    assert isinstance(choose_at_once(position, may_exchange=may_exchange), rules.Exchange) == exchanges
