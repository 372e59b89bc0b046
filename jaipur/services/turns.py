"""The one step that people and bots both go through."""

from functools import partial
from random import Random, SystemRandom

from club.services.clocks import build_clock_task
from club.services.games import tell_table
from core.deprecation import keep_old_names
from jaipur import rules
from jaipur.models import Game
from jaipur.rules.stalling import check_exchange_limit


def make_deal_generator(seed: int | None, round_number: int) -> Random:
    return SystemRandom() if seed is None else Random(f"{seed}/{round_number}")


def take_turn(game: Game, seat: int, move: rules.Move) -> None:
    """Play a move and store it. The caller holds the game's lock."""
    check_exchange_limit(game.list_latest_exchanges(seat), move.action)
    game.record(seat, move, rules.play(game.match, seat, move, partial(make_deal_generator, game.seed)))
    _tell_table(game)


def lose_on_time(game: Game) -> None:
    """End a game whose clock has run out. The caller holds its lock."""
    game.save_match(rules.lose_on_time(game.match))
    _tell_table(game)


def _tell_table(game: Game) -> None:
    winner = game.match.winner if game.finished else None
    tell_table(game, [] if winner is None else [winner])


CLOCKS = build_clock_task("The clock of Jaipur game", Game, lose_on_time)

keep_old_names(__name__, dealer="make_deal_generator")
