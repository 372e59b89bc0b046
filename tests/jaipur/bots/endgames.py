"""Generated endgames, and their true chances, found by brute force with the real rules alone."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from random import Random

from jaipur import rules
from jaipur.bots.simple import MAX_EXCHANGES_IN_A_ROW, choose_easy_move
from jaipur.rules import Card
from jaipur.rules.cards import remove_cards, sort_cards


def list_moves(position):
    return rules.legal_moves(rules.build_knowledge(position, position.turn))


def list_endings(position):
    moves = [move for move in list_moves(position) if not isinstance(move, rules.Exchange)]
    return [move for move in moves if rules.apply(position, position.turn, move)[0].ending]


@cache
def list_late_positions():
    """Return the last positions of careless rounds, which put off their end. Some run out of cards, some of tokens."""
    positions = []
    for seed in range(24):
        generator = Random(seed)
        position, played = rules.deal(generator), []
        while position.ending is None:
            played.append(position)
            moves = [move for move in list_moves(position) if not isinstance(move, rules.Exchange)]
            move = generator.choice(moves)
            if generator.random() < seed % 3 / 3:
                move = choose_easy_move(rules.build_knowledge(position, position.turn), generator)
            if rules.apply(position, position.turn, move)[0].ending:
                move = generator.choice(moves)
            position, _ = rules.apply(position, position.turn, move)
        positions += played[-5:]
    return positions


def set_lead(position, lead):
    """Change the worth of one of the mover's goods tokens, so that the mover is ahead by `lead` before the camels."""
    players = list(position.players)
    mover, other = players[position.turn], players[1 - position.turn]
    players[position.turn] = mover._replace(
        tokens=(mover.tokens[0] + other.score - mover.score + lead, *mover.tokens[1:])
    )
    return position._replace(players=tuple(players))


def find_chance(ended, seat, seen_bonuses):
    """Score a round that has ended with every value that the face-down tokens may have. A draw counts half."""
    me, other = ended.players[seat], ended.players[1 - seat]
    drawn, shares, count = me.bonuses[len(seen_bonuses) :], 0, 0
    piles = [
        _deal_pile(remove_cards(pile, seen_bonuses), *(sum(v in pile for v in held) for held in (drawn, other.bonuses)))
        for pile in rules.BONUS_TOKENS.values()
    ]
    for (a, ways_a), (b, ways_b), (c, ways_c) in product(*piles):
        players = me._replace(bonuses=seen_bonuses + a[0] + b[0] + c[0]), other._replace(bonuses=a[1] + b[1] + c[1])
        winner = rules.score_round(ended._replace(players=players)).winner
        shares += {0: 2, None: 1, 1: 0}[winner] * ways_a * ways_b * ways_c
        count += 2 * ways_a * ways_b * ways_c
    return Fraction(shares, count)


@cache
def _deal_pile(values, mine, theirs):
    deals = permutations(values, mine + theirs)
    return list(Counter((tuple(sorted(deal[:mine])), tuple(sorted(deal[mine:]))) for deal in deals).items())


def bound_move(position, move, depth):
    """Return the mover's least and greatest chance over all hidden hands, looking at `depth` moves in all."""
    seat, other = position.turn, position.players[1 - position.turn]
    unseen = rules.build_knowledge(position, seat).unseen
    hands = Counter(
        combinations([card for card in unseen if card is not Card.CAMEL], len(other.hand) - len(other.seen))
    )

    def deal(hand):
        players = [position.players[seat]] * 2
        players[1 - seat] = other._replace(hand=sort_cards(other.seen + hand))
        return position._replace(players=tuple(players), deck=remove_cards(unseen, hand))

    judge = seat, position.players[seat].bonuses
    return _average([(_bound(deal(hand), move, depth, *judge), ways) for hand, ways in hands.items()])


def _bound(position, move, depth, seat, bonuses):
    after, outcome = rules.apply(position, position.turn, move)
    if after.ending:
        return (find_chance(after, seat, bonuses),) * 2
    if depth == 1:
        return 0, 1
    bounds = []
    for drawn, ways in Counter(combinations(position.deck, len(outcome.drawn))).items():
        after, _ = rules.apply(position._replace(deck=drawn + remove_cards(position.deck, drawn)), position.turn, move)
        patient = after.turn != seat or after.exchanges_in_a_row < MAX_EXCHANGES_IN_A_ROW
        replies = [m for m in list_moves(after) if (patient and depth > 2) or not isinstance(m, rules.Exchange)]
        # No exchange ends the round, so one open result stands for them all on the last move of a line.
        found = [_bound(after, reply, depth - 1, seat, bonuses) for reply in replies] + [(0, 1)] * (depth == 2)
        bounds.append((tuple(map(max if after.turn == seat else min, zip(*found, strict=True))), ways))
    return _average(bounds)


def _average(bounds):
    total = sum(ways for _, ways in bounds)
    return tuple(Fraction(sum(pair[side] * ways for pair, ways in bounds), total) for side in (0, 1))
