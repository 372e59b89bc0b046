"""Players that look no further than their own move: the easy bot, and two yardsticks for the arena."""

from random import Random

from jaipur.rules import (
    BONUS_TOKENS,
    GOODS,
    Card,
    Exchange,
    Knowledge,
    Move,
    Sell,
    TakeCamels,
    TakeGood,
    get_bonus_pile,
    legal_moves,
)

PATIENCE = 6
"""Exchanges in a row after which a bot plays something else. Any other move uses up a card, so rounds end."""
AVERAGE_BONUS = {size: round(sum(pile) / len(pile)) for size, pile in BONUS_TOKENS.items()}

_CARELESSNESS = 6.0
_CAMEL_WORTH = 0.7
_KEPT_SHARE = 0.75
_EXCHANGE_RELUCTANCE = 2.0


def at_random(known: Knowledge, generator: Random) -> Move:
    return generator.choice(_candidates(known))


def greedy(known: Knowledge, generator: Random) -> Move:
    """The best immediate gain: the points of a sale, or the top tokens of the cards gained less those given."""
    return max(_candidates(known), key=lambda move: (_gain(known, move), generator.random()))


def easy(known: Knowledge, generator: Random) -> Move:
    """Collects what is dear and sells it in sets, a little carelessly, with no thought for the opponent."""
    return max(_candidates(known), key=lambda move: _appeal(known, move) + generator.uniform(0, _CARELESSNESS))


def _candidates(known: Knowledge) -> list[Move]:
    moves = legal_moves(known)
    if known.exchanges_in_a_row < PATIENCE:
        return moves
    return [move for move in moves if not isinstance(move, Exchange)]


def _price(known: Knowledge, good: Card, count: int) -> int:
    size = get_bonus_pile(count)
    return sum(known.tokens[good][:count]) + (AVERAGE_BONUS[size] if size and known.bonuses_left[size] else 0)


def _traded(known: Knowledge, move: Move) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The cards that a move brings, and those that it costs."""
    match move:
        case TakeGood(good):
            return (good,), ()
        case TakeCamels():
            return (Card.CAMEL,) * known.market.count(Card.CAMEL), ()
        case Exchange(take, give):
            return take, give
        case Sell(good, count):
            return (), (good,) * count
    return (), ()


def _gain(known: Knowledge, move: Move) -> float:
    if isinstance(move, Sell):
        return _price(known, move.good, move.count)
    gained, lost = (
        sum(1 if card is Card.CAMEL else _price(known, card, 1) for card in cards) for cards in _traded(known, move)
    )
    return gained - lost


def _appeal(known: Knowledge, move: Move) -> float:
    gained, lost = _traded(known, move)
    held = known.me.hand + gained
    kept = sum(_price(known, good, held.count(good) - lost.count(good)) for good in GOODS)
    appeal = _KEPT_SHARE * kept + _CAMEL_WORTH * (gained.count(Card.CAMEL) - lost.count(Card.CAMEL))
    if isinstance(move, Sell):
        return appeal + _price(known, move.good, move.count)
    return appeal - _EXCHANGE_RELUCTANCE * isinstance(move, Exchange)
