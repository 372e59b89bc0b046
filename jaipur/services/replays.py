"""Storing a game that was played elsewhere, so that it has a replay."""

from collections.abc import Sequence

from core.accounts.callers import OPERATOR
from core.db.transactions import write_transaction
from jaipur import rules
from jaipur.models import Game
from jaipur.services import games
from jaipur.services.turns import take_turn


def import_game(*, name: str, deal: rules.Position, moves: Sequence[rules.Move]) -> Game:
    """Store one round as an open game. Each move is that of the seat whose turn it is."""
    with write_transaction():
        game = games.create(caller=OPERATOR, name=name).game
        game.match = rules.Match(1, deal)
        for move in moves:
            take_turn(game, game.turn, move)
    return game
