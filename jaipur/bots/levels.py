"""How each level chooses its move."""

from collections.abc import Callable
from functools import partial
from random import Random

from jaipur.bots import Level
from jaipur.bots import tables as t
from jaipur.bots.endgame import is_cornered, list_sound_moves
from jaipur.bots.evaluation import Evaluation
from jaipur.bots.network import load_weights
from jaipur.bots.odds import compute_chance
from jaipur.bots.search import Plan, Sides, search
from jaipur.bots.simple import MAX_EXCHANGES_IN_A_ROW, choose_easy_move
from jaipur.rules import Knowledge, Move

_PLANS = {
    Level.MEDIUM: Plan(moves=5, turns=(1,), worlds=32, iterations=1),
    Level.HARD: Plan(
        moves=8,
        turns=(0.1, 0.2, 0.3, 0.4),
        worlds=32,
        iterations=6,
        sample=t.spread_worlds,
        max_standard_errors=1.6,
        first_value_weight=0.08,
    ),
}
_MAX_EXCHANGES_WHEN_CORNERED = 12  # Even two bots that would each lose by ending the round must finish it.


def choose_for_level(
    level: Level,
    known: Knowledge,
    generator: Random,
    iterations: int | None,
    stop: Callable[[], bool] | None,
    may_exchange: bool,
) -> Move:
    if not may_exchange:
        known = known._replace(exchanges_in_a_row=MAX_EXCHANGES_IN_A_ROW)
    if level == Level.EASY:
        return choose_easy_move(known, generator)
    if level == Level.MEDIUM:
        return _choose_medium_move(known, generator)
    long_run = MAX_EXCHANGES_IN_A_ROW <= known.exchanges_in_a_row < _MAX_EXCHANGES_WHEN_CORNERED
    if may_exchange and long_run and is_cornered(known):
        known = known._replace(exchanges_in_a_row=MAX_EXCHANGES_IN_A_ROW - 1)
    plan = _PLANS[level] if iterations is None else _PLANS[level]._replace(iterations=iterations)
    return _choose_hard_move(known, generator, plan, stop or (lambda: False))


def _choose_medium_move(known: Knowledge, generator: Random) -> Move:
    known = known._replace(opponent=known.opponent._replace(seen=()))
    _, moves = t.list_legal_moves(t.encode_knowledge(known))
    evaluation = Evaluation(load_weights(Level.MEDIUM))
    return search(known, moves, generator, Sides(evaluation, evaluation), _PLANS[Level.MEDIUM], lambda: False)


def _choose_hard_move(known: Knowledge, generator: Random, plan: Plan, stop: Callable[[], bool]) -> Move:
    own, opponent = (
        Evaluation(load_weights(Level.HARD), partial(compute_chance, seen_bonuses=known.me.bonuses, own_move=own_move))
        for own_move in (True, False)
    )
    return search(known, list_sound_moves(known), generator, Sides(own, opponent), plan, stop)
