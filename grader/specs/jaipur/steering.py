"""Plays both seats toward a chosen finish, with no exchange, since a student may have left that move for last."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from heapq import heappop, heappush
from random import Random

from jaipur import rules
from jaipur.rules import Card, Ending, Move, Position, Result, Sell, TakeCamels, TakeGood

HOARDED = Card.LEATHER
EQUAL_HERD = rules.CARDS[Card.CAMEL] // 2
FORBIDDEN = 1000
SEARCHED_DECK = 6
SEARCHED_POSITIONS = 400


@dataclass(frozen=True)
class Finish:
    """`winner` wins by a `margin` within these bounds, even if the hidden bonus is the lowest that it can be."""

    winner: int
    margin: tuple[int, int]
    larger_herd: int | None
    more_tokens: int | None = None  # This seat has more goods tokens than the other.
    bonus: int | None = None  # The winner makes one sale of this size. Nobody earns any other bonus.
    by_last_sale: bool = False  # The sale that empties the third pile changes the winner.
    by_last_camels: bool = False  # The herds are equal until the last move, which takes the camels.

    @property
    def keeps_herds_equal(self) -> bool:
        return self.larger_herd is None or self.by_last_camels


def count_bounds(position: Position, seat: int) -> tuple[Result, Result]:
    """Count with the bonus values that are the worst for `seat`, then with the best."""
    return _count(position, 1 - seat), _count(position, seat)


def _count(position: Position, lucky: int) -> Result:
    players = []
    for seat, player in enumerate(position.players):
        bonuses: list[int] = []
        for pile in rules.BONUS_TOKENS.values():
            bonuses += sorted(pile, reverse=seat == lucky)[: sum(value in pile for value in player.bonuses)]
        players.append(player._replace(bonuses=tuple(bonuses)))
    result = rules.score_round(position._replace(players=(players[0], players[1]), ending=Ending.DECK))
    assert result is not None
    return result


def is_reached(finish: Finish, before: Position, position: Position) -> bool:
    result = _count(position, 1 - finish.winner)
    winner, loser = result.players[finish.winner], result.players[1 - finish.winner]
    if finish.by_last_sale:
        was_behind = _count(before, finish.winner).winner == 1 - finish.winner
        return position.ending is Ending.TOKENS and result.winner == finish.winner and was_behind
    if finish.by_last_camels and before.players[0].herd != before.players[1].herd:
        return False
    return (
        finish.margin[0] <= winner.total - loser.total <= finish.margin[1]
        and [tally.camel > 0 for tally in result.players] == [seat == finish.larger_herd for seat in rules.SEATS]
        and not _count_missing_tokens(finish, position)
        and (winner.bonus_tokens, loser.bonus_tokens) == (finish.bonus is not None, 0)
    )


def is_hopeless(finish: Finish, position: Position) -> bool:
    if finish.keeps_herds_equal and max(player.herd for player in position.players) > EQUAL_HERD:
        return True
    winner, loser = position.players[finish.winner], position.players[1 - finish.winner]
    left = rules.CARDS[HOARDED] - position.sold.count(HOARDED) - loser.hand.count(HOARDED)
    return not winner.bonuses and left < (finish.bonus or 0)


def _count_missing_tokens(finish: Finish, position: Position) -> int:
    if finish.more_tokens is None:
        return 0
    more, fewer = position.players[finish.more_tokens], position.players[1 - finish.more_tokens]
    return max(0, len(fewer.tokens) + 1 - len(more.tokens))


class Pilot:
    """Keeps the margin near its goal with one move of foresight, then searches for the exact way to end."""

    def __init__(self, finish: Finish, generator: Random) -> None:
        self.finish = finish
        self.generator = generator
        self.short_sales = True  # Some servers refuse to sell more cards than tokens are left.
        self._plan: list[Move] = []

    def choose_move(self, position: Position) -> Move | None:
        if not self._is_plan_good(position):
            self._plan = self._search(position) if len(position.deck) <= SEARCHED_DECK else []
        if self._plan:
            return self._plan.pop(0)
        costs = {
            move: _rate_move(self.finish, position, move, after)
            + _rate_position(self.finish, after)
            + self.generator.random() / 4
            for move, after in self._list_moves(position)
        }
        return min(costs, key=costs.__getitem__, default=None)

    def _list_moves(self, position: Position) -> Iterator[tuple[Move, Position]]:
        hand, market = position.players[position.turn].hand, dict.fromkeys(position.market)
        moves: list[Move] = [TakeCamels() if card is Card.CAMEL else TakeGood(card) for card in market]
        for good in dict.fromkeys(hand):
            most = hand.count(good) if self.short_sales else min(hand.count(good), len(position.tokens[good]))
            counts = range(rules.get_smallest_sale(good), most + 1)
            moves += (Sell(good, count) for count in counts if count in (1, 2, self.finish.bonus))
        for move in moves:
            with suppress(rules.IllegalMove):
                yield move, rules.apply(position, position.turn, move)[0]

    def _is_plan_good(self, position: Position) -> bool:
        """The plan was made for a guessed order of the deck, which each draw may belie."""
        before = position
        for move in self._plan:
            if (after := dict(self._list_moves(position)).get(move)) is None:
                return False
            before, position = position, after
        return position.ending is not None and is_reached(self.finish, before, position)

    def _search(self, start: Position) -> list[Move]:
        queue: list[tuple[float, int, Position, list[Move]]] = [(0, 0, start, [])]
        seen: set[object] = set()
        while queue and len(seen) < SEARCHED_POSITIONS:
            *_, position, plan = heappop(queue)
            for move, after in self._list_moves(position):
                if after.ending:
                    if is_reached(self.finish, position, after):
                        return [*plan, move]
                    continue
                error = _measure_error(self.finish, after)
                key = (after.turn, error, len(after.deck), after.goods_piles, *(each[:2] for each in after.players))
                if key not in seen and _rate_move(self.finish, position, move, after) < FORBIDDEN:
                    seen.add(key)
                    left = sorted(map(len, after.goods_piles))[:3] if self.finish.by_last_sale else [len(after.deck)]
                    heappush(queue, (error + sum(left) * 0.7 + len(plan) * 0.2, len(seen), after, [*plan, move]))
        return []


def _rate_move(finish: Finish, before: Position, move: Move, after: Position) -> float:
    """Return what the move costs, in points of margin. The figures only rank moves, and were found by trial."""
    seat = before.turn
    if after.ending:
        # Once the deck is empty, the search has seen all that could still be done.
        return -FORBIDDEN if is_reached(finish, before, after) or not before.deck else FORBIDDEN / 2
    if isinstance(move, TakeCamels):
        if finish.keeps_herds_equal:
            return -20 if after.players[seat].herd <= EQUAL_HERD else FORBIDDEN
        return -2 if seat == finish.larger_herd else 30
    is_hoarding = finish.bonus is not None and not before.players[finish.winner].bonuses
    if isinstance(move, TakeGood):
        if is_hoarding and move.good is HOARDED:
            return -20 if seat == finish.winner else 20
        # Leather brings many tokens for few points.
        if finish.more_tokens is not None and move.good is HOARDED:
            return -3 if seat == finish.more_tokens else 3
        return 0
    assert isinstance(move, Sell)
    if move.count > 2:
        return -100 if is_hoarding and seat == finish.winner else FORBIDDEN
    return 100 if is_hoarding and move.good is HOARDED and seat == finish.winner else 0


def _measure_error(finish: Finish, position: Position) -> int:
    winner, loser = position.players[finish.winner], position.players[1 - finish.winner]
    margin = sum(winner.tokens) - sum(loser.tokens) + min(rules.BONUS_TOKENS.get(finish.bonus or 0, (0,)))
    if finish.larger_herd is not None:
        margin += rules.CAMEL_TOKEN if finish.larger_herd == finish.winner else -rules.CAMEL_TOKEN
    return max(finish.margin[0] - margin, margin - finish.margin[1], 0) + 2 * _count_missing_tokens(finish, position)


def _rate_position(finish: Finish, position: Position) -> float:
    """The dearest goods are sold early, since only cheap ones can adjust the margin by a point."""
    hands = position.players[0].hand + position.players[1].hand
    return (_measure_error(finish, position) + sum(rules.get_smallest_sale(card) > 1 for card in hands)) / 2
