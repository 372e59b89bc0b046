"""Players that look no further than their own move: the easy bot, and two baselines for the arena."""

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

MAX_EXCHANGES_IN_A_ROW = 6
"""After this many exchanges in a row, a bot plays something else. Any other move uses up a card, so rounds end."""
AVERAGE_BONUS = {size: round(sum(pile) / len(pile)) for size, pile in BONUS_TOKENS.items()}

_CARELESSNESS = 6.0
_CAMEL_WORTH = 0.7
_KEPT_SHARE = 0.75
_EXCHANGE_RELUCTANCE = 2.0


def choose_random_move(known: Knowledge, generator: Random) -> Move:
    return generator.choice(_list_candidates(known))


def choose_greedy_move(known: Knowledge, generator: Random) -> Move:
    """Choose the best immediate gain: a sale's points, or the top tokens of the cards gained less those given."""
    return max(_list_candidates(known), key=lambda move: (_compute_gain(known, move), generator.random()))


def choose_easy_move(known: Knowledge, generator: Random) -> Move:
    """Collect what is dear and sell it in sets, a little carelessly, with no thought for the opponent."""
    return max(
        _list_candidates(known), key=lambda move: _compute_appeal(known, move) + generator.uniform(0, _CARELESSNESS)
    )


def _list_candidates(known: Knowledge) -> list[Move]:
    moves = legal_moves(known)
    if known.exchanges_in_a_row < MAX_EXCHANGES_IN_A_ROW:
        return moves
    return [move for move in moves if not isinstance(move, Exchange)]


def _estimate_price(known: Knowledge, good: Card, count: int) -> int:
    size = get_bonus_pile(count)
    return sum(known.tokens[good][:count]) + (AVERAGE_BONUS[size] if size and known.bonuses_left[size] else 0)


def _list_traded_cards(known: Knowledge, move: Move) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Return the cards that a move brings, and those that it costs."""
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


def _compute_gain(known: Knowledge, move: Move) -> float:
    if isinstance(move, Sell):
        return _estimate_price(known, move.good, move.count)
    gained, lost = (
        sum(1 if card is Card.CAMEL else _estimate_price(known, card, 1) for card in cards)
        for cards in _list_traded_cards(known, move)
    )
    return gained - lost


def _compute_appeal(known: Knowledge, move: Move) -> float:
    gained, lost = _list_traded_cards(known, move)
    owned = known.me.hand + gained
    kept = sum(_estimate_price(known, good, owned.count(good) - lost.count(good)) for good in GOODS)
    appeal = _KEPT_SHARE * kept + _CAMEL_WORTH * (gained.count(Card.CAMEL) - lost.count(Card.CAMEL))
    if isinstance(move, Sell):
        return appeal + _estimate_price(known, move.good, move.count)
    return appeal - _EXCHANGE_RELUCTANCE * isinstance(move, Exchange)
