"""The one step that people and bots both go through."""

from functools import partial
from random import Random, SystemRandom

from club.services import tables
from core.deprecation import keep_old_names
from jaipur import rules
from jaipur.models import SLUG, Game


def make_deal_generator(seed: int | None, round_number: int) -> Random:
    return SystemRandom() if seed is None else Random(f"{seed}/{round_number}")


def take_turn(game: Game, seat: int, move: rules.Move) -> None:
    """Play a move and store it. The caller holds the game's lock."""
    game.record(seat, move, rules.play(game.match, seat, move, partial(make_deal_generator, game.seed)))
    if game.table_id is None:
        return
    if game.finished:
        winner = game.match.winner
        tables.record_result(game=SLUG, game_id=game.pk, winners=[] if winner is None else [winner])
    else:
        tables.record_turn(game=SLUG, game_id=game.pk, turn=game.turn)


keep_old_names(__name__, dealer="make_deal_generator")
