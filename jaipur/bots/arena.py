"""Two Python functions meet on paired deals, in this process. `jaipur_arena` gives two bots the same games."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from club.arena.standings import Score
from club.arena.standings import Standing as Standing
from club.arena.standings import compute_standing as compute_standing
from jaipur import rules
from jaipur.bots import Level, choose_move
from jaipur.bots.simple import MAX_EXCHANGES_IN_A_ROW, choose_greedy_move, choose_random_move

Contender = Callable[[rules.Knowledge, Random], rules.Move]
Game = Score

CONTENDERS = ("random", "greedy", *(level.value for level in Level))


def get_contender(name: str, iterations: int | None = None, *, may_exchange: bool = True) -> Contender:
    baselines: dict[str, Contender] = {"random": choose_random_move, "greedy": choose_greedy_move}
    if name not in baselines:
        return partial(choose_move, Level(name), iterations=iterations, may_exchange=may_exchange)
    choose = baselines[name]
    if may_exchange:
        return choose
    return lambda known, generator: choose(known._replace(exchanges_in_a_row=MAX_EXCHANGES_IN_A_ROW), generator)


def play_round(position: rules.Position, contenders: Sequence[Contender], generator: Random) -> rules.Result:
    while (result := rules.score_round(position)) is None:
        seat = position.turn
        position, _ = rules.apply(position, seat, contenders[seat](rules.build_knowledge(position, seat), generator))
    return result


def play_paired_games(first: Contender, second: Contender, pairs: int, seed: int = 0) -> Iterator[Game]:
    """Play each deal twice. The first contender begins the first game, and the second the other."""
    for pair in range(pairs):
        position = rules.deal(Random(f"arena deal {seed} {pair}"))
        for seat, contenders in enumerate([(first, second), (second, first)]):
            result = play_round(position, contenders, Random(f"arena play {seed} {pair} {seat}"))
            share = 0.5 if result.winner is None else float(result.winner == seat)
            yield Game(share, result.players[seat].total - result.players[1 - seat].total)
