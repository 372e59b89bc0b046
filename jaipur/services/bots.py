"""Making bots move. The stored game alone says whether a bot is due."""

import time
from functools import partial

from django.utils import timezone

from core import thinking
from core.db.transactions import write_transaction
from core.deprecation import keep_old_names
from core.work.tasks import Job, Task
from core.work.waking import announce_work, resume_work
from jaipur import rules
from jaipur.bots import Level
from jaipur.models import Game
from jaipur.rules.stalling import may_exchange
from jaipur.selectors.games import list_due_bots
from jaipur.services.turns import take_turn
from jaipur.thinking import choose_move_within

# This time runs from the last move, waiting included. With more games than thinkers, bots think less and are not late.
THINKING_SECONDS = 0.8
# A search that is still running by then has hung.
_HUNG_SECONDS = 10
# A move that is this late has waited for a restart, and not for other games, so hurrying would only weaken it.
_INTERRUPTED_SECONDS = 3


def schedule_bot_move(game: Game) -> None:
    """If a bot is to move next, make it start thinking once the current transaction commits."""
    if game.bot_is_due:
        announce_work()
    elif game.move_seconds:
        resume_work()


def resume_bot_move(game: Game) -> None:
    """Make sure that bots move and clocks run on a server that has no `work` process. Every read calls this."""
    if game.bot_is_due or game.deadline:
        resume_work()


def compute_hint(*, game: Game, seat: int) -> rules.Move:
    game.require_hints()
    rules.require_turn(game.match.position, seat)
    return _think(game, seat, Level.HARD, THINKING_SECONDS)


def play_bot_move(*, game: Game, deadline: float, level: Level | None = None) -> None:
    """Play the bot's move in this state of the game, unless the stored game has left that state."""
    chosen = _think(game, game.turn, level or Level(game.bots[game.turn]), deadline - time.time())
    unchanged = Game.objects.filter(pk=game.pk, version=game.version, modified=game.modified)
    with write_transaction():
        for current in unchanged.select_for_update():
            take_turn(current, current.turn, chosen)
            schedule_bot_move(current)  # Whoever ends a round may also begin the next.


def _play_due_move(job: Job) -> None:
    game = Game.objects.filter(pk=job.id).first()
    if not (game and game.bot_is_due):
        return
    waited = (timezone.now() - game.modified).total_seconds()
    seconds = THINKING_SECONDS / job.load
    if waited < _INTERRUPTED_SECONDS and not job.failures:
        seconds = min(seconds, THINKING_SECONDS - waited)
    # If the retry has failed too, the simplest bot plays this move, so that the game goes on.
    play_bot_move(game=game, deadline=time.time() + seconds, level=Level.EASY if job.failures > 1 else None)


def _think(game: Game, seat: int, level: Level, seconds: float) -> rules.Move:
    # Asking twice gives the same hint, and a seeded game the same answers, unless the deadline cuts a search short.
    # The game's own seed is left out of the bot's, like every other secret.
    seed = f"bot/{game.created.timestamp() if game.seed is None else 'seeded'}/{game.move_count}"
    known = rules.build_knowledge(game.match.position, seat)
    choose = partial(choose_move_within, may_exchange=may_exchange(game.list_latest_exchanges(seat)))
    return thinking.think(choose, seconds, level, known, seed, seconds=_HUNG_SECONDS)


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
