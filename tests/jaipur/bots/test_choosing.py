from hashlib import sha256
from random import Random

import pytest

from jaipur import rules
from jaipur.bots import Level, choose_move
from jaipur.bots.arena import CONTENDERS, get_contender, play_round
from jaipur.bots.simple import MAX_EXCHANGES_IN_A_ROW, choose_greedy_move
from jaipur.rules import Card, Player, Sell
from jaipur.rules.cards import remove_cards
from tests.jaipur.rules.tables import cards, exchange, play_random_round, reshuffle_secrets, table

THINKERS = [Level.MEDIUM, Level.HARD]
NEARLY_OVER = {Card.GOLD: (), Card.SILVER: (), Card.LEATHER: (1,)}


def choose(level, position, seed=0, **budget):
    return choose_move(
        level, rules.build_knowledge(position, position.turn), Random(seed), **{"iterations": 1, **budget}
    )


def with_the_rest_in_the_deck(position):
    other = position.players[1]
    return position._replace(
        deck=remove_cards(rules.build_knowledge(position, 0).unseen, remove_cards(other.hand, other.seen))
    )


@pytest.mark.parametrize("level", Level)
def test_shuffling_everything_hidden_gives_the_same_move(level):
    for position, *_ in list(play_random_round(11))[::7]:
        twin = reshuffle_secrets(position, position.turn, Random(1))
        assert twin != position or len(position.deck) < 3
        assert choose(level, twin, iterations=2) == choose(level, position, iterations=2)


@pytest.mark.parametrize("name", CONTENDERS)
def test_a_bot_plays_itself_to_the_end_with_legal_moves(name):
    bot = get_contender(name, iterations=1)
    assert play_round(rules.deal(Random(2)), (bot, bot), Random(0)).reason in ("tokens", "deck")


@pytest.mark.parametrize(
    ("level", "seed", "totals", "digest"),
    [
        (Level.EASY, 0, [71, 65], "56e599982b91"),
        (Level.EASY, 1, [66, 71], "b961199c2ce3"),
        (Level.MEDIUM, 0, [53, 81], "0b447d8df761"),
        (Level.MEDIUM, 1, [75, 75], "badc73ca52bb"),
    ],
)
def test_easy_and_medium_play_the_rounds_that_the_first_release_played(level, seed, totals, digest):
    generator, moves = Random(seed), []

    def bot(known, generator):
        moves.append(choose_move(level, known, generator))
        return moves[-1]

    result = play_round(rules.deal(generator), (bot, bot), generator)
    assert [tally.total for tally in result.players] == totals
    assert sha256(repr(moves).encode()).hexdigest().startswith(digest)


@pytest.mark.parametrize("name", CONTENDERS)
def test_a_bot_breaks_a_long_run_of_exchanges(name):
    tempting = with_the_rest_in_the_deck(table("dddgg", hand="cp", herd=5))
    bot = get_contender(name, iterations=1)

    def exchanges(in_a_row):
        known = rules.build_knowledge(tempting._replace(exchanges_in_a_row=in_a_row), 0)
        return any(isinstance(bot(known, Random(seed)), rules.Exchange) for seed in range(3))

    assert exchanges(0)
    assert not exchanges(MAX_EXCHANGES_IN_A_ROW)


@pytest.mark.parametrize("level", Level)
def test_a_bot_that_may_not_exchange_plays_another_legal_move(level):
    tempting = with_the_rest_in_the_deck(table("dddgg", hand="cp", herd=5))
    others = [m for m in rules.legal_moves(rules.build_knowledge(tempting, 0)) if not isinstance(m, rules.Exchange)]
    assert any(choose(level, tempting, seed) not in others for seed in range(3))
    assert all(choose(level, tempting, seed, may_exchange=False) in others for seed in range(3))


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_ends_the_round_when_that_wins_and_not_when_it_loses(level):
    def move(mine, theirs, their_hand):
        players = Player(cards("l"), 0, tokens=mine), Player(cards(their_hand), 0, cards(their_hand), theirs)
        position = table("ccpmm", players=players, piles=NEARLY_OVER, sold=cards("ggggggssssssllllllll"))
        return choose(level, with_the_rest_in_the_deck(position))

    assert move(mine=(6, 6, 5, 5), theirs=(5, 5), their_hand="ddddd") == Sell(Card.LEATHER, 1)
    assert move(mine=(5, 5), theirs=(6, 6, 5), their_hand="") != Sell(Card.LEATHER, 1)


@pytest.mark.parametrize(("level", "remembers"), [(Level.MEDIUM, False), (Level.HARD, True)])
def test_only_the_hard_bot_remembers_what_the_opponent_took(level, remembers):
    def differs(position):
        known = rules.build_knowledge(position, position.turn)
        forgotten = known._replace(opponent=known.opponent._replace(seen=()))
        return len({choose_move(level, memory, Random(0), iterations=0) for memory in (known, forgotten)}) > 1

    assert any(differs(position) for position, *_ in play_random_round(4)) == remembers


def test_the_hard_bot_has_a_move_ready_when_stopped_at_once():
    position = rules.deal(Random(3))
    move = choose(Level.HARD, position, iterations=10**9, stop=lambda: True)
    assert move in rules.legal_moves(rules.build_knowledge(position, 0))


def test_stopping_after_an_iteration_is_the_same_as_allowing_one():
    stopped = 0
    for position, *_ in list(play_random_round(8))[:8]:
        answers = [True, False]
        assert choose(Level.HARD, position, iterations=50, stop=answers.pop) == choose(Level.HARD, position)
        stopped += not answers
    assert stopped


@pytest.mark.parametrize("position", [table(turn=1), table(ending=rules.Ending.DECK)])
def test_a_seat_that_is_not_to_move_gets_no_move(position):
    with pytest.raises(ValueError, match="not to move"):
        choose_move(Level.EASY, rules.build_knowledge(position, 0), Random(0))


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (table("dlmmm"), rules.TakeGood(Card.DIAMONDS)),
        (table("dlmmm", hand="lll"), Sell(Card.LEATHER, 3)),
        (table("dgmmm", herd=2), exchange("dg", "mm")),
    ],
)
def test_the_greedy_player_takes_the_best_immediate_gain(position, move):
    assert choose_greedy_move(rules.build_knowledge(position, 0), Random(0)) == move
