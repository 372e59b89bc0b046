"""Storing a game that was played elsewhere, so that it has a replay."""

from collections.abc import Sequence

from core.accounts.callers import OPERATOR
from core.db.transactions import write_transaction
from mapeditor.rules import GameMap
from skirmish import rules
from skirmish.models import Game
from skirmish.selectors.games import ChosenMap
from skirmish.services import games
from skirmish.services.turns import play_moves


def import_game(*, name: str, game_map: GameMap, seed: int, moves: Sequence[rules.Move]) -> Game:
    """Store an open game of two seats, whose seed gives the same dice again. Each move is that of the seat to move."""
    with write_transaction():
        game = games.create(caller=OPERATOR, chosen=ChosenMap(game_map), bots=["", ""], name=name, seed=seed).game
        for move in moves:
            play_moves(game, game.turn, [move])
    return game
