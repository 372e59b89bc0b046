"""What a move does to the table."""

from typing import NamedTuple

from jaipur.rules.cards import (
    BONUS_TOKENS,
    GOODS,
    MARKET_SIZE,
    PILES_TO_END,
    Card,
    Cards,
    get_bonus_pile,
    remove_cards,
    sort_cards,
)
from jaipur.rules.legal import check_move
from jaipur.rules.moves import Exchange, Move, Resign, Sell, TakeCamels, TakeGood
from jaipur.rules.position import Ending, Pile, Player, Position, list_goods


class Outcome(NamedTuple):
    """What a move showed both players."""

    taken: Cards = ()
    given: Cards = ()
    sold: Cards = ()
    drawn: Cards = ()
    """These cards refilled the market."""
    tokens: Pile = ()
    bonus_pile: int | None = None
    """This pile gave a bonus token. The token's value is secret: it is the last of the seller's `bonuses`."""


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
    market = _replace_in_market(position.market, taken, drawn)
    after = position._replace(
        market=market,
        deck=position.deck[len(taken) :],
        players=_replace_mover(position, _trade_cards(position.players[position.turn], taken, ())),
        turn=1 - position.turn,
        exchanges_in_a_row=0,
        ending=Ending.DECK if len(market) < MARKET_SIZE else None,
    )
    return after, Outcome(taken=taken, drawn=drawn)


def _exchange(position: Position, taken: Cards, given: Cards) -> tuple[Position, Outcome]:
    after = position._replace(
        market=_replace_in_market(position.market, taken, given),
        players=_replace_mover(position, _trade_cards(position.players[position.turn], taken, given)),
        turn=1 - position.turn,
        exchanges_in_a_row=position.exchanges_in_a_row + 1,
    )
    return after, Outcome(taken=taken, given=given)


def _sell(position: Position, good: Card, count: int) -> tuple[Position, Outcome]:
    sold = (good,) * count
    tokens, goods_piles = _draw_tokens(position.goods_piles, GOODS.index(good), count)
    bonus: Pile = ()
    bonus_piles = position.bonus_piles
    if size := get_bonus_pile(count):
        bonus, bonus_piles = _draw_tokens(bonus_piles, list(BONUS_TOKENS).index(size), 1)
    seller = _trade_cards(position.players[position.turn], (), sold)
    after = position._replace(
        players=_replace_mover(
            position, seller._replace(tokens=seller.tokens + tokens, bonuses=seller.bonuses + bonus)
        ),
        goods_piles=goods_piles,
        bonus_piles=bonus_piles,
        turn=1 - position.turn,
        sold=sort_cards(position.sold + sold),
        exchanges_in_a_row=0,
        ending=Ending.TOKENS if goods_piles.count(()) >= PILES_TO_END else None,
    )
    return after, Outcome(sold=sold, tokens=tokens, bonus_pile=size if bonus else None)


def _draw_tokens(piles: tuple[Pile, ...], index: int, count: int) -> tuple[Pile, tuple[Pile, ...]]:
    """Return up to `count` tokens from one pile, and the piles that are left."""
    return piles[index][:count], (*piles[:index], piles[index][count:], *piles[index + 1 :])


def _trade_cards(player: Player, taken: Cards, given: Cards) -> Player:
    goods = list_goods(taken)
    return Player(
        hand=sort_cards(remove_cards(player.hand, given) + goods),
        herd=player.herd + taken.count(Card.CAMEL) - given.count(Card.CAMEL),
        # The opponent cannot tell a card that it saw from its twin, so it must assume that the seen one left.
        seen=sort_cards(remove_cards(player.seen, given) + goods),
        tokens=player.tokens,
        bonuses=player.bonuses,
    )


def _replace_mover(position: Position, mover: Player) -> tuple[Player, Player]:
    return (position.players[0], mover) if position.turn else (mover, position.players[1])


def _replace_in_market(market: Cards, taken: Cards, arriving: Cards) -> Cards:
    """Put the arriving cards where the taken ones were. A place stays empty only when the deck ran out."""
    leaving, waiting, cards = list(taken), list(arriving), []
    for card in market:
        if card not in leaving:
            cards.append(card)
            continue
        leaving.remove(card)
        if waiting:
            cards.append(waiting.pop(0))
    return tuple(cards)
