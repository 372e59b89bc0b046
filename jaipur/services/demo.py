"""Open games to look at on a new server."""

from functools import partial
from random import Random
from typing import NamedTuple

from core.accounts.callers import OPERATOR
from core.db.transactions import write_transaction
from jaipur import rules
from jaipur.bots import Level, choose_move
from jaipur.models import Game
from jaipur.services import games
from jaipur.services.turns import make_deal_generator, take_turn


class _Sample(NamedTuple):
    name: str
    seed: int
    moves: int | None
    """This many moves are played, or the whole game if it is None."""
    opponent: Level | None = None


_SAMPLES = (
    _Sample("Johari Bazaar", 1727, 0, Level.MEDIUM),
    _Sample("Bapu Bazaar", 1799, 16),
    _Sample("Tripolia Bazaar", 1876, None),
)


def fill() -> int:
    """Add the samples that are missing, and count them."""
    missing = [each for each in _SAMPLES if not Game.objects.filter(name=each.name, seed=each.seed).exists()]
    for sample in missing:
        moves = _choose_moves(sample)
        with write_transaction():
            game = games.create(caller=OPERATOR, name=sample.name, opponent=sample.opponent, seed=sample.seed).game
            for move in moves:
                take_turn(game, game.turn, move)
    return len(missing)


def _choose_moves(sample: _Sample) -> list[rules.Move]:
    match, generator = rules.new_match(1, make_deal_generator(sample.seed, 1)), Random(sample.seed)
    moves: list[rules.Move] = []
    while not match.finished and len(moves) != sample.moves:
        seat = match.position.turn
        moves.append(choose_move(Level.EASY, rules.build_knowledge(match.position, seat), generator))
        match = rules.play(match, seat, moves[-1], partial(make_deal_generator, sample.seed)).match
    return moves
