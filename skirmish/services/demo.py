"""Open games to look at on a new server, one on each sample map."""

from random import Random
from typing import NamedTuple

from core.db.transactions import write_transaction
from mapeditor.rules import GameMap
from mapeditor.samples import SAMPLES
from skirmish import rules
from skirmish.bots import Level, choose_move
from skirmish.models import Game
from skirmish.selectors.games import ChosenMap
from skirmish.services import games
from skirmish.services.turns import play_moves

_SEED = 1415


class _Sample(NamedTuple):
    game_map: GameMap
    bots: tuple[str, ...]
    rounds: int | None
    """This many rounds are played, or the whole game if it is None."""


_SAMPLES = (
    _Sample(SAMPLES[0], ("", Level.HARD), 0),
    _Sample(SAMPLES[1], ("",) * 4, None),
    _Sample(SAMPLES[2], ("",) * 6, 4),
)


def fill() -> int:
    """Add the samples that are missing, and count them."""
    missing = [each for each in _SAMPLES if not Game.objects.filter(name=each.game_map.name, seed=_SEED).exists()]
    for sample in missing:
        chosen = ChosenMap(sample.game_map)
        game = games.build_game(chosen, sample.bots, seed=_SEED, in_order=True)
        moves = _choose_moves(game.position, sample.rounds)
        with write_transaction():
            games.save_new_game(game, chosen)
            for move in moves:
                play_moves(game, game.turn, [move])
    return len(missing)


def _choose_moves(position: rules.Position, rounds: int | None) -> list[rules.Move]:
    moves: list[rules.Move] = []
    generator = Random(_SEED)
    while not position.ending and (rounds is None or position.round <= rounds):
        moves.append(choose_move(Level.EASY, position, generator))
        position, _ = rules.apply(position, position.turn, moves[-1], games.make_generator(_SEED, len(moves)))
    return moves
