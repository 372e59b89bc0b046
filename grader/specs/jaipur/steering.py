"""Plays both seats toward a chosen finish, with no exchange, since a student may have left that move for last."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from random import Random

from jaipur import rules
from jaipur.rules import Card, Ending, Move, Position, Result, Sell, TakeCamels, TakeGood

HOARDED = Card.LEATHER
PRECIOUS = [good for good in rules.GOODS if rules.get_smallest_sale(good) > 1]
EQUAL_HERD = rules.CARDS[Card.CAMEL] // 2
FORBIDDEN = 1000
# The search begins when this few cards or tokens are left before the end, and gives up after this many positions.
SEARCH_DISTANCE = 5
SEARCH_SIZE = 200


@dataclass(frozen=True)
class Finish:
    """`winner` leads by exactly `margin` points if the hidden bonus has the value that is the worst for that seat."""

    winner: int
    margin: int
    larger_herd: int | None
    more_tokens: int | None = None  # This seat has more goods tokens than the other.
    bonus: int | None = None  # The game's only bonus comes from a sale of this size.
    bonus_seat: int | None = None  # This seat makes that sale.
    by_last_sale: bool = False  # The sale that empties the third pile changes the winner, by any margin.
    by_last_camels: bool = False  # The herds are equal until the last move, which takes the camels.

    @property
    def keeps_herds_equal(self) -> bool:
        return self.larger_herd is None or self.by_last_camels


def count_bounds(position: Position, seat: int) -> tuple[Result, Result]:
    """Count with the bonus values that are the worst for `seat`, then with the best."""
    return _count_in_favour_of(position, 1 - seat), _count_in_favour_of(position, seat)


def _count_in_favour_of(position: Position, favoured: int) -> Result:
    players = []
    for seat, player in enumerate(position.players):
        bonuses: list[int] = []
        for pile in rules.BONUS_TOKENS.values():
            bonuses += sorted(pile, reverse=seat == favoured)[: sum(value in pile for value in player.bonuses)]
        players.append(player._replace(bonuses=tuple(bonuses)))
    result = rules.score_round(position._replace(players=(players[0], players[1]), ending=Ending.DECK))
    assert result is not None
    return result


def is_reached(finish: Finish, before: Position, end: Position) -> bool:
    if finish.by_last_sale:
        return (
            end.ending is Ending.TOKENS
            and _count_in_favour_of(end, 1 - finish.winner).winner == finish.winner
            and _count_in_favour_of(before, finish.winner).winner == 1 - finish.winner
        )
    return (
        not _measure_error(finish, end)
        and _find_larger_herd(end) == finish.larger_herd
        and not (finish.by_last_camels and _find_larger_herd(before) is not None)
        and not _is_hoarding(finish, end)
    )


def is_hopeless(finish: Finish, position: Position) -> bool:
    if finish.keeps_herds_equal and max(player.herd for player in position.players) > EQUAL_HERD:
        return True
    if finish.bonus is None or finish.bonus_seat is None or not _is_hoarding(finish, position):
        return False
    lost = position.sold + position.players[1 - finish.bonus_seat].hand
    return rules.CARDS[HOARDED] - lost.count(HOARDED) < finish.bonus


def _is_hoarding(finish: Finish, position: Position) -> bool:
    return finish.bonus_seat is not None and not position.players[finish.bonus_seat].bonuses


def _find_larger_herd(position: Position) -> int | None:
    first, second = position.players
    return None if first.herd == second.herd else int(second.herd > first.herd)


class Pilot:
    """Keeps the margin near its goal with one move of foresight, then searches for the exact way to end."""

    def __init__(self, finish: Finish, generator: Random) -> None:
        self.finish = finish
        self.generator = generator
        self.short_sales = True  # Some servers refuse to sell more cards than tokens are left.
        self._plan: list[Move] = []

    def choose_move(self, position: Position) -> Move | None:
        if not self._is_plan_good(position):
            self._plan = self._search(position) if self._measure_distance(position) <= SEARCH_DISTANCE else []
        if self._plan:
            return self._plan.pop(0)
        costs = {
            move: _rate_move(self.finish, position, move, after)
            + _rate_position(self.finish, after)
            + self.generator.random() / 4
            for move, after in self._list_moves(position)
        }
        return min(costs, key=costs.__getitem__, default=None)

    def _measure_distance(self, position: Position) -> int:
        """Count the tokens or the cards that must go before the game can end."""
        return _count_last_tokens(position) if self.finish.by_last_sale else len(position.deck)

    def _list_moves(self, position: Position) -> Iterator[tuple[Move, Position]]:
        hand, market = position.players[position.turn].hand, dict.fromkeys(position.market)
        moves: list[Move] = [TakeCamels() if card is Card.CAMEL else TakeGood(card) for card in market]
        sizes = (1, 2, self.finish.bonus) if _is_hoarding(self.finish, position) else (1, 2)
        for good in dict.fromkeys(hand):
            most = hand.count(good) if self.short_sales else min(hand.count(good), len(position.tokens[good]))
            moves += (Sell(good, count) for count in range(rules.get_smallest_sale(good), most + 1) if count in sizes)
        for move in moves:
            if len(hand) == rules.HAND_LIMIT and isinstance(move, TakeGood):
                continue
            if isinstance(move, Sell) and move.count > 2 and position.turn != self.finish.bonus_seat:
                continue
            yield move, rules.apply(position, position.turn, move)[0]

    def _is_plan_good(self, position: Position) -> bool:
        """Tell whether the plan still works, since it was made for a guessed order of the deck."""
        before = position
        try:
            for move in self._plan:
                before, position = position, rules.apply(position, position.turn, move)[0]
        except rules.IllegalMove:
            return False
        return position.ending is not None and is_reached(self.finish, before, position)

    def _search(self, start: Position) -> list[Move]:
        queue: list[tuple[float, int, Position, list[Move]]] = [(0, 0, start, [])]
        seen: set[object] = set()
        while queue and len(seen) < SEARCH_SIZE:
            *_, position, plan = heappop(queue)
            for move, after in self._list_moves(position):
                if after.ending:
                    if is_reached(self.finish, position, after):
                        return [*plan, move]
                    continue
                error = _measure_error(self.finish, after)
                cards = [(player.hand, player.herd) for player in after.players]
                key = (after.turn, error, len(after.deck), after.goods_piles, *cards)
                if key not in seen and not is_hopeless(self.finish, after):
                    seen.add(key)
                    cost = error + self._measure_distance(after) * 0.7 + len(plan) * 0.2
                    heappush(queue, (cost, len(seen), after, [*plan, move]))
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
        return -2 if seat == finish.larger_herd or after.players[seat].herd <= EQUAL_HERD else 30
    assert isinstance(move, TakeGood | Sell)
    is_hoarded = move.good is HOARDED and _is_hoarding(finish, before)
    if isinstance(move, TakeGood):
        if is_hoarded:
            return -20 if seat == finish.bonus_seat else 20
        if move.good in PRECIOUS:
            # A precious good sells only in pairs, so a pair must not be split between the hands.
            mine, theirs = (before.players[each].hand.count(move.good) % 2 for each in (seat, 1 - seat))
            return -4 if mine else 1 if theirs else -2
        # Leather brings many tokens for few points.
        if move.good is Card.LEATHER and finish.more_tokens is not None:
            return -4 if seat == finish.more_tokens else 2
        return -1
    if move.count > 2:
        return -100
    if is_hoarded and seat == finish.bonus_seat:
        return 100
    # Precious goods are sold at once, since only cheap ones can adjust the last margin by a point.
    return -6 if move.good in PRECIOUS else -move.count / 4


def _rate_position(finish: Finish, position: Position) -> float:
    """Return the distance from the goal, counting the precious goods in hand as nearly sold."""
    excess: float = _measure_excess(finish, position)
    if len(position.deck) > SEARCH_DISTANCE:
        tokens = position.tokens
        for seat, player in enumerate(position.players):
            for good in PRECIOUS:
                if count := player.hand.count(good):
                    value = sum(tokens[good][:count]) * (1 if count > 1 else 0.6)
                    excess += value if seat == finish.winner else -value
    if finish.by_last_sale:
        return abs(excess) / 4 + 2 * _count_last_tokens(position)
    return abs(excess) / 2 + _count_missing_tokens(finish, position)


def _count_last_tokens(position: Position) -> int:
    """Count the tokens of the three lowest piles."""
    return sum(sorted(map(len, position.goods_piles))[:3])


def _measure_error(finish: Finish, position: Position) -> int:
    return abs(_measure_excess(finish, position)) + 2 * _count_missing_tokens(finish, position)


def _measure_excess(finish: Finish, position: Position) -> int:
    """Return how far the winner's lead is above the margin, if the bonus and the camel token go as planned."""
    lead = sum(position.players[finish.winner].tokens) - sum(position.players[1 - finish.winner].tokens)
    if finish.bonus is not None:
        values = rules.BONUS_TOKENS[finish.bonus]
        lead += min(values) if finish.bonus_seat == finish.winner else -max(values)
    if finish.larger_herd is not None:
        lead += rules.CAMEL_TOKEN if finish.larger_herd == finish.winner else -rules.CAMEL_TOKEN
    return lead - finish.margin


def _count_missing_tokens(finish: Finish, position: Position) -> int:
    if finish.more_tokens is None:
        return 0
    more, fewer = position.players[finish.more_tokens], position.players[1 - finish.more_tokens]
    return max(0, len(fewer.tokens) + 1 - len(more.tokens))
