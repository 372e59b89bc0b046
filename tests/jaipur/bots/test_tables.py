"""The bots' own engine must agree with the rules."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from jaipur import rules
from jaipur.bots import tables as t
from jaipur.bots.catalogue import CAMEL, count_by_kind, get_catalogue
from jaipur.bots.features import compute_features, count_tokens_to_end
from jaipur.bots.policy import count_parts, list_likely_moves
from jaipur.bots.simple import MAX_EXCHANGES_IN_A_ROW, choose_easy_move
from jaipur.training.learning import build_network
from tests.jaipur.bots.endgames import list_endings, list_late_positions
from tests.jaipur.rules.tables import play_random_round, reshuffle_secrets, table

AVERAGE_PILES = ((2,) * 7, (5,) * 6, (9,) * 5)


def options(position, **choice):
    tables, decks = t.encode_positions([position])
    owners, moves = t.list_legal_moves(tables, **choice)
    return (
        [get_catalogue().get_move(number) for number in moves],
        t.apply_moves(tables.take(owners, axis=1), moves),
        decks,
    )


def assert_every_move_agrees(position):
    moves, after, decks = options(position, endless_exchanges=True)
    assert Counter(moves) == Counter(rules.legal_moves(rules.build_knowledge(position, position.turn)))
    for move, column in zip(moves, after.T[:, :, None], strict=True):
        expected, _ = rules.apply(position, position.turn, move)
        result = rules.score_round(expected)
        assert t.is_round_over(column)[0] == (result is not None)
        if result:
            assert (
                t.compute_margin(column)[0] == result.players[position.turn].total - result.players[expected.turn].total
            )
        else:
            assert t.pass_turn(column, decks, np.array([0])).tolist() == t.encode_positions([expected])[0].tolist()


@pytest.mark.parametrize("seed", range(4))
def test_every_move_of_a_round_does_what_the_rules_say(seed):
    generator = Random(seed)
    position = rules.deal(generator)._replace(bonus_piles=AVERAGE_PILES)
    while position.ending is None:
        assert_every_move_agrees(
            position._replace(exchanges_in_a_row=position.exchanges_in_a_row % MAX_EXCHANGES_IN_A_ROW)
        )
        position, _ = rules.apply(
            position, position.turn, choose_easy_move(rules.build_knowledge(position, position.turn), generator)
        )


@pytest.mark.parametrize("bonus_piles", [AVERAGE_PILES, ((), (), ())])
@pytest.mark.parametrize("market", ["mmmmm", "dgscp", "ccccc"])
def test_the_largest_sales_and_the_rarest_markets_agree_too(market, bonus_piles):
    piles = {rules.Card.GOLD: (), rules.Card.SPICE: (), rules.Card.LEATHER: (1, 1)}
    assert_every_move_agrees(table(market, hand="l" * 7, herd=2, deck="", piles=piles, bonus_piles=bonus_piles))


def test_many_tables_at_once_give_what_each_gives_alone():
    positions = [rules.deal(Random(seed)) for seed in range(20)]
    tables, decks = t.encode_positions(positions)
    owners, moves = t.list_legal_moves(tables)
    together = t.pass_turn(t.apply_moves(tables.take(owners, axis=1), moves), decks, owners)
    alone = [t.pass_turn(after, deck, np.zeros(len(listed), int)) for listed, after, deck in map(options, positions)]
    assert together.tolist() == np.hstack(alone).tolist()


def test_exchanges_are_left_out_once_patience_runs_out():
    for in_a_row, offered in [(MAX_EXCHANGES_IN_A_ROW - 1, True), (MAX_EXCHANGES_IN_A_ROW, False), (100_000, False)]:
        moves, *_ = options(table(hand="ll", exchanges_in_a_row=in_a_row))
        assert any(isinstance(move, rules.Exchange) for move in moves) == offered


@pytest.mark.parametrize("sample", [t.sample_worlds, t.spread_worlds])
def test_imagined_worlds_differ_and_agree_with_all_that_is_known(sample):
    for position, *_ in list(play_random_round(5))[:30]:
        known = rules.build_knowledge(position, position.turn)
        tables, decks = sample(known, 20, np.random.default_rng(0))
        assert (tables[t.THEIR_HAND].sum(axis=0) == known.opponent.hand_count).all()
        assert (tables[t.THEIR_HAND] >= tables[t.THEIRS_SEEN]).all()
        assert (tables[t.THEIR_HERD] == known.opponent.herd).all()
        for column, deck in zip(tables.T, decks.T, strict=True):
            hidden = np.bincount(deck, minlength=7)
            hidden[:CAMEL] += column[t.THEIR_HAND] - column[t.THEIRS_SEEN]
            assert hidden.tolist() == count_by_kind(known.unseen)
        assert len({tuple(deck) for deck in decks.T}) > 15


def test_spread_worlds_give_each_card_its_fair_share_of_each_place():
    known = rules.build_knowledge(rules.deal(Random(0)), 0)
    tables, decks = t.spread_worlds(known, 4000, np.random.default_rng(0))
    unseen = np.array(count_by_kind(known.unseen))
    in_hand = np.append(unseen[:CAMEL] / unseen[:CAMEL].sum() * known.opponent.hand_count, 0)
    assert tables[t.THEIR_HAND].mean(axis=1) == pytest.approx(in_hand[:CAMEL], abs=0.02)
    for place in decks:
        assert np.bincount(place, minlength=7) / 4000 == pytest.approx((unseen - in_hand) / known.deck_count, abs=0.025)


def test_a_policy_never_hides_a_move_that_ends_the_round():
    generator, endings = np.random.default_rng(0), 0
    policy = build_network((), count_parts(), generator)
    policy.weights[0][:] *= 1e6
    for position in list_late_positions():
        _, moves = list_likely_moves(policy, t.encode_positions([position])[0])
        assert set(list_endings(position)) <= set(map(get_catalogue().get_move, moves))
        assert len(moves) <= len(list_endings(position)) + 2
        endings += len(list_endings(position))
    assert endings > 50


def test_an_evaluation_reads_nothing_hidden_so_imagined_players_cannot_cheat_either():
    for position, *_ in play_random_round(6):
        twin = reshuffle_secrets(position, position.turn, Random(0))
        assert np.array_equal(compute_features(options(position)[1]), compute_features(options(twin)[1]))


def test_the_tokens_to_the_end_are_those_of_the_three_lowest_piles():
    piles = np.random.default_rng(0).integers(10, size=(6, 500), dtype=np.int16)
    assert count_tokens_to_end(piles).tolist() == np.sort(piles, axis=0)[:3].sum(axis=0).tolist()
