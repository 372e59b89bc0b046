"""What a move does to the table."""

from typing import NamedTuple

from jaipur.rules.cards import (
    BONUS_TOKENS,
    GOODS,
    MARKET_SIZE,
    PILES_TO_END,
    Card,
    Cards,
    bonus_pile,
    in_order,
    without,
)
from jaipur.rules.legal import check_move
from jaipur.rules.moves import Exchange, Move, Resign, Sell, TakeCamels, TakeGood
from jaipur.rules.position import Ending, Pile, Player, Position, goods_among


class Outcome(NamedTuple):
    """What a move showed both players."""

    taken: Cards = ()
    given: Cards = ()
    sold: Cards = ()
    drawn: Cards = ()
    """The cards that refilled the market."""
    tokens: Pile = ()
    bonus_pile: int | None = None
    """The pile that gave a bonus token. Its value is secret: it is the last of the seller's `bonuses`."""


def apply(position: Position, seat: int, move: Move) -> tuple[Position, Outcome]:
    check_move(position, seat, move)
    match move:
        case TakeGood(good):
            return _take(position, (good,))
        case TakeCamels():
            return _take(position, (Card.CAMEL,) * position.market.count(Card.CAMEL))
        case Exchange(take, give):
            return _exchange(position, take, give)
        case Sell(good, count):
            return _sell(position, good, count)
        case Resign():
            return position._replace(ending=Ending.RESIGNED, resigned=seat), Outcome()


def _take(position: Position, taken: Cards) -> tuple[Position, Outcome]:
    drawn = position.deck[: len(taken)]
    market = _replaced(position.market, taken, drawn)
    after = position._replace(
        market=market,
        deck=position.deck[len(taken) :],
        players=_seated(position, _traded(position.players[position.turn], taken, ())),
        turn=1 - position.turn,
        exchanges_in_a_row=0,
        ending=Ending.DECK if len(market) < MARKET_SIZE else None,
    )
    return after, Outcome(taken=taken, drawn=drawn)


def _exchange(position: Position, taken: Cards, given: Cards) -> tuple[Position, Outcome]:
    after = position._replace(
        market=_replaced(position.market, taken, given),
        players=_seated(position, _traded(position.players[position.turn], taken, given)),
        turn=1 - position.turn,
        exchanges_in_a_row=position.exchanges_in_a_row + 1,
    )
    return after, Outcome(taken=taken, given=given)


def _sell(position: Position, good: Card, count: int) -> tuple[Position, Outcome]:
    sold = (good,) * count
    tokens, goods_piles = _draw(position.goods_piles, GOODS.index(good), count)
    bonus: Pile = ()
    bonus_piles = position.bonus_piles
    if size := bonus_pile(count):
        bonus, bonus_piles = _draw(bonus_piles, list(BONUS_TOKENS).index(size), 1)
    seller = _traded(position.players[position.turn], (), sold)
    after = position._replace(
        players=_seated(position, seller._replace(tokens=seller.tokens + tokens, bonuses=seller.bonuses + bonus)),
        goods_piles=goods_piles,
        bonus_piles=bonus_piles,
        turn=1 - position.turn,
        sold=in_order(position.sold + sold),
        exchanges_in_a_row=0,
        ending=Ending.TOKENS if goods_piles.count(()) >= PILES_TO_END else None,
    )
    return after, Outcome(sold=sold, tokens=tokens, bonus_pile=size if bonus else None)


def _draw(piles: tuple[Pile, ...], index: int, count: int) -> tuple[Pile, tuple[Pile, ...]]:
    """Up to `count` tokens from one pile, and the piles that are left."""
    return piles[index][:count], (*piles[:index], piles[index][count:], *piles[index + 1 :])


def _traded(player: Player, taken: Cards, parted: Cards) -> Player:
    goods = goods_among(taken)
    return Player(
        hand=in_order(without(player.hand, parted) + goods),
        herd=player.herd + taken.count(Card.CAMEL) - parted.count(Card.CAMEL),
        # The opponent cannot tell a card that it saw from its twin, so it must assume that the seen one left.
        seen=in_order(without(player.seen, parted) + goods),
        tokens=player.tokens,
        bonuses=player.bonuses,
    )


def _seated(position: Position, mover: Player) -> tuple[Player, Player]:
    return (position.players[0], mover) if position.turn else (mover, position.players[1])


def _replaced(market: Cards, taken: Cards, arriving: Cards) -> Cards:
    """New cards go where the taken ones were; a place stays empty only when the deck ran out."""
    leaving, waiting, cards = list(taken), list(arriving), []
    for card in market:
        if card not in leaving:
            cards.append(card)
            continue
        leaving.remove(card)
        if waiting:
            cards.append(waiting.pop(0))
    return tuple(cards)
