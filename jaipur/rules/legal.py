"""Which moves are allowed: the reason why one is not, and the list of those that are."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from jaipur.rules.cards import CARD_NAMES, HAND_LIMIT, MARKET_SIZE, Card, Cards, get_smallest_sale
from jaipur.rules.moves import Exchange, Move, Resign, Sell, TakeCamels, TakeGood
from jaipur.rules.position import Player, Position, list_goods
from jaipur.rules.visibility import Knowledge


class IllegalMove(Refusal):
    """A well-formed move that a rule forbids. Each rule has its code."""


def require_playing(position: Position) -> None:
    if position.ending is not None:
        raise IllegalMove("GAME_OVER", Phrase("This game is over."))


def require_turn(position: Position, seat: int) -> None:
    require_playing(position)
    if seat != position.turn:
        raise IllegalMove("NOT_YOUR_TURN", Phrase("It is not your turn."))


def check_move(position: Position, seat: int, move: Move) -> None:
    """Raise `IllegalMove` unless `seat` may play `move`. The reason depends only on what that seat can see."""
    if isinstance(move, Resign):
        require_playing(position)
        return
    require_turn(position, seat)
    market, player = position.market, position.players[seat]
    match move:
        case TakeGood(good):
            _check_taken(market, (good,))
            if len(player.hand) >= HAND_LIMIT:
                raise _build_hand_full_error()
        case TakeCamels():
            if Card.CAMEL not in market:
                raise IllegalMove("NO_CAMELS", Phrase("There is no camel in the market."))
        case Exchange(take, give):
            _check_exchange(market, player, take, give)
        case Sell(good, count):
            _check_sale(player, good, count)


def _build_hand_full_error() -> IllegalMove:
    return IllegalMove("HAND_FULL", Phrase("A hand cannot hold more than {limit} cards.", limit=HAND_LIMIT))


def _check_taken(market: Cards, take: Cards) -> None:
    if Card.CAMEL in take:
        raise IllegalMove("NOT_A_GOOD", Phrase("Camels are taken all together, in a move of their own."))
    for good in take:
        if take.count(good) > market.count(good):
            raise IllegalMove("NOT_IN_MARKET", Phrase("The market does not hold enough {good}.", good=CARD_NAMES[good]))


def _check_owned(player: Player, card: Card, count: int) -> None:
    if card is Card.CAMEL:
        if count > player.herd:
            raise IllegalMove("NOT_IN_HERD", Phrase("Your herd does not hold enough camels."))
    elif count > player.hand.count(card):
        raise IllegalMove("NOT_IN_HAND", Phrase("Your hand does not hold enough {good}.", good=CARD_NAMES[card]))


def _check_exchange(market: Cards, player: Player, take: Cards, give: Cards) -> None:
    if len(take) != len(give):
        raise IllegalMove("UNEVEN_EXCHANGE", Phrase("An exchange gives as many cards as it takes."))
    if len(take) < 2:
        raise IllegalMove("EXCHANGE_TOO_SMALL", Phrase("An exchange is at least two cards for two."))
    _check_taken(market, take)
    for card in give:
        if card in take:
            raise IllegalMove(
                "SAME_GOOD", Phrase("An exchange cannot both take and give {good}.", good=CARD_NAMES[card])
            )
    for card in give:
        _check_owned(player, card, give.count(card))
    if len(player.hand) + give.count(Card.CAMEL) > HAND_LIMIT:
        raise _build_hand_full_error()


def _check_sale(player: Player, good: Card, count: int) -> None:
    if good is Card.CAMEL:
        raise IllegalMove("NOT_A_GOOD", Phrase("Camels cannot be sold."))
    if count < 1:
        raise IllegalMove("SALE_TOO_SMALL", Phrase("A sale is at least one card."))
    if count < get_smallest_sale(good):
        raise IllegalMove("SALE_TOO_SMALL", Phrase("Diamonds, gold and silver are sold two or more at a time."))
    _check_owned(player, good, count)


def legal_moves(known: Knowledge) -> list[Move]:
    """List each legal move once, except resigning. The list is empty unless this seat is to move."""
    if not known.to_move:
        return []
    hand, goods = known.me.hand, list_goods(known.market)
    room = HAND_LIMIT - len(hand)
    moves: list[Move] = [TakeGood(good) for good in dict.fromkeys(goods)] if room else []
    if Card.CAMEL in known.market:
        moves.append(TakeCamels())
    for good in dict.fromkeys(hand):
        moves += (Sell(good, count) for count in range(get_smallest_sale(good), hand.count(good) + 1))
    givable = hand + (Card.CAMEL,) * min(known.me.herd, room, MARKET_SIZE)
    for take in _list_takes(goods):
        moves += _list_exchanges(take, tuple([card for card in givable if card not in take]))
    return moves


@cache
def _list_takes(goods: Cards) -> tuple[Cards, ...]:
    return tuple(take for size in range(2, len(goods) + 1) for take in _choose_cards(goods, size))


@lru_cache(maxsize=1 << 15)
def _list_exchanges(take: Cards, givable: Cards) -> tuple[Exchange, ...]:
    return tuple(_get_exchange(take, give) for give in _choose_cards(givable, len(take)))


_get_exchange = cache(Exchange)


def _choose_cards(cards: Cards, size: int) -> Iterator[Cards]:
    return iter(dict.fromkeys(combinations(cards, size)))
