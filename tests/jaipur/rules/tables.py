"""Positions written in a line. Cards are letters: Diamonds, Gold, Silver, Cloth, sPice, Leather, caMel."""

from random import Random

import pytest

from jaipur import rules
from jaipur.rules import Card, Player
from jaipur.rules.cards import remove_cards, sort_cards

LETTERS = dict(zip("dgscplm", Card, strict=True))


def cards(letters):
    return tuple(LETTERS[letter] for letter in letters)


def table(market="dgcmm", hand="", herd=0, deck="lpslp", other=None, piles=None, **fields):
    """Build a position with seat 0 to move. `piles` replaces goods piles by name."""
    return rules.Position(
        market=cards(market),
        deck=cards(deck),
        players=(Player(cards(hand), herd), other or Player(cards("cl"), 0)),
        goods_piles=tuple({**rules.GOODS_TOKENS, **(piles or {})}.values()),
        bonus_piles=((2, 1, 3), (5, 4, 6), (9, 8, 10)),
        turn=0,
    )._replace(**fields)


def exchange(take, give):
    return rules.Exchange(cards(take), cards(give))


def refusal(position, move, seat=0):
    with pytest.raises(rules.IllegalMove) as raised:
        rules.apply(position, seat, move)
    return raised.value.code


def play_random_round(seed):
    """Yield (position, move, next position, outcome) for each step. Every kind of move is as likely."""
    generator = Random(seed)
    position = rules.deal(generator)
    while position.ending is None:
        moves = rules.legal_moves(rules.build_knowledge(position, position.turn))
        action = generator.choice(sorted({move.action for move in moves}))
        move = generator.choice([move for move in moves if move.action is action])
        after, outcome = rules.apply(position, position.turn, move)
        yield position, move, after, outcome
        position = after


def reshuffle_secrets(position, seat, generator):
    """Return the same position for `seat`, with every card and bonus value that it cannot see dealt again."""
    other = position.players[1 - seat]
    unknown = remove_cards(other.hand, other.seen)
    drawn = tuple(generator.sample([c for c in unknown + position.deck if c is not Card.CAMEL], len(unknown)))
    deck = remove_cards(unknown + position.deck, drawn)
    piles, bonuses = [], list(other.bonuses)
    for size, pile in position.bonuses.items():
        owned = [index for index, value in enumerate(other.bonuses) if value in rules.BONUS_TOKENS[size]]
        values = generator.sample([*pile, *(other.bonuses[index] for index in owned)], len(pile) + len(owned))
        for index in owned:
            bonuses[index] = values.pop()
        piles.append(tuple(values))
    players = list(position.players)
    players[1 - seat] = other._replace(hand=sort_cards(other.seen + drawn), bonuses=tuple(bonuses))
    return position._replace(
        deck=tuple(generator.sample(deck, len(deck))), players=tuple(players), bonus_piles=tuple(piles)
    )
