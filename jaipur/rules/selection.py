"""The cards that a player picks at the table, read as a move. The `legal` module decides whether it is allowed."""

from typing import NamedTuple

from core.plain.phrases import Phrase, Plural
from jaipur.rules.cards import Card, Cards
from jaipur.rules.moves import Exchange, MalformedMove, Move, Sell, TakeCamels, TakeGood


class Selection(NamedTuple):
    market: Cards = ()
    own: Cards = ()
    """These cards come from the hand and the herd."""


def read_selection(selection: Selection) -> Move:
    """Return the move that the cards make, or raise `MalformedMove` to say what to pick next."""
    market, own = selection
    if not market:
        return _read_sale(own)
    if Card.CAMEL in market:
        if own or len(set(market)) > 1:
            raise MalformedMove(Phrase("Camels are taken all together, in a move of their own."))
        return TakeCamels()
    if len(market) == 1 and not own:
        return TakeGood(market[0])
    if (missing := len(market) - len(own)) > 0:
        raise MalformedMove(
            Plural(
                "To exchange, pick {count} more card to give.", "To exchange, pick {count} more cards to give.", missing
            )
        )
    if missing:
        raise MalformedMove(
            Plural(
                "To exchange, pick {count} more good to take.",
                "To exchange, pick {count} more goods to take.",
                -missing,
            )
        )
    return Exchange(market, own)


def _read_sale(own: Cards) -> Sell:
    if not own:
        raise MalformedMove(Phrase("Pick cards to take, to exchange or to sell."))
    if Card.CAMEL in own:
        raise MalformedMove(Phrase("Camels cannot be sold: pick goods in the market to exchange."))
    if len(set(own)) > 1:
        raise MalformedMove(Phrase("Sell one good at a time, or pick goods in the market to exchange."))
    return Sell(own[0], len(own))


def select_cards(move: Move, market: Cards) -> Selection:
    match move:
        case TakeGood(good):
            return Selection(market=(good,))
        case TakeCamels():
            return Selection(market=(Card.CAMEL,) * market.count(Card.CAMEL))
        case Exchange(take, give):
            return Selection(take, give)
        case Sell(good, count):
            return Selection(own=(good,) * count)
    return Selection()
