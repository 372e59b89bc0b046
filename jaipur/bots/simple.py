"""Players that look no further than their own move."""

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
    bonus_pile,
    legal_moves,
)

PATIENCE = 6


def candidates(known: Knowledge) -> list[Move]:
    """The legal moves, less the exchanges once there have been `PATIENCE` in a row."""
    moves = legal_moves(known)
    if known.exchanges_in_a_row < PATIENCE:
        return moves
    return [move for move in moves if not isinstance(move, Exchange)]


def rule_of_thumb(known: Knowledge, generator: Random, blur: float) -> Move:
    return max(candidates(known), key=lambda move: _appeal(known, move) + generator.uniform(0, blur))


def _price(known: Knowledge, good: Card, count: int) -> float:
    size = bonus_pile(count)
    bonus = sum(BONUS_TOKENS[size]) / len(BONUS_TOKENS[size]) if size and known.bonuses_left[size] else 0
    return sum(known.tokens[good][:count]) + bonus


def _appeal(known: Knowledge, move: Move) -> float:
    held = {card: known.me.hand.count(card) for card in Card}
    points = 0.0
    match move:
        case TakeGood(good):
            held[good] += 1
        case TakeCamels():
            held[Card.CAMEL] += known.market.count(Card.CAMEL)
        case Exchange(take, give):
            held = {card: count + take.count(card) - give.count(card) for card, count in held.items()}
            points = -2
        case Sell(good, count):
            held[good] -= count
            points = _price(known, good, count)
    return points + 0.75 * sum(_price(known, good, held[good]) for good in GOODS) + 0.7 * held[Card.CAMEL]
