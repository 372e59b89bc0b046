"""Making bots move. The stored game alone says whether a bot is due."""

import time
from functools import partial

from django.utils import timezone

from club.services import bots
from club.services.bots import resume_bot_move as resume_bot_move
from club.services.bots import schedule_bot_move as schedule_bot_move
from core import thinking
from core.deprecation import keep_old_names
from core.work.tasks import Job, Task
from jaipur import rules
from jaipur.bots import Level
from jaipur.models import Game
from jaipur.rules.stalling import may_exchange
from jaipur.selectors.games import list_due_bots
from jaipur.services.turns import take_turn
from jaipur.thinking import choose_move_within

# This time runs from the last move, waiting included. With more games than thinkers, bots think less and are not late.
THINKING_SECONDS = 0.8
# A move that is this late has waited for a restart, and not for other games, so hurrying would only weaken it.
_INTERRUPTED_SECONDS = 3


def compute_hint(*, game: Game, seat: int) -> rules.Move:
    game.require_hints()
    rules.require_turn(game.match.position, seat)
    return _think(game, seat, Level.HARD, THINKING_SECONDS)


def play_bot_move(*, game: Game, deadline: float, level: Level | None = None) -> None:
    """Play the bot's move in this state of the game, unless the stored game has left that state."""
    chosen = _think(game, game.turn, level or Level(game.bots[game.turn]), deadline - time.time())
    bots.play_unless_changed(game, lambda current: take_turn(current, current.turn, chosen))


def _play_due_move(job: Job) -> None:
    game = Game.objects.filter(pk=job.id).first()
    if not (game and game.bot_is_due):
        return
    waited = (timezone.now() - game.modified).total_seconds()
    seconds = THINKING_SECONDS / job.load
    if waited < _INTERRUPTED_SECONDS and not job.failures:
        seconds = min(seconds, THINKING_SECONDS - waited)
    play_bot_move(game=game, deadline=time.time() + seconds, level=Level(bots.choose_level(game, job)))


def _think(game: Game, seat: int, level: Level, seconds: float) -> rules.Move:
    known = rules.build_knowledge(game.match.position, seat)
    choose = partial(choose_move_within, may_exchange=may_exchange(game.list_latest_exchanges(seat)))
    return thinking.think(choose, seconds, level, known, bots.build_bot_seed(game), seconds=bots.HUNG_SECONDS)


BOT_MOVES = Task("The bot of Jaipur game", list_due_bots, _play_due_move, threads=thinking.THINKERS)

keep_old_names(
    __name__,
    GRACE_SECONDS="core.work.runner:RETRY_SECONDS",
    logger="core.work.runner:logger",
    seat="schedule_bot_move",
    answer="schedule_bot_move",
    resume="resume_bot_move",
    hint="compute_hint",
    move="play_bot_move",
)
