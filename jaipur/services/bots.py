"""Making bots move.

The stored game alone says whether a bot is due. This process remembers what it has scheduled only to avoid
thinking twice.
"""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from django.db import InterfaceError, OperationalError, connection, transaction
from django.utils import timezone

from core.db.transactions import write_transaction
from core.deprecation import keep_old_names
from core.plain.errors import Busy
from jaipur import rules, thinkers
from jaipur.bots import Level
from jaipur.models import Game
from jaipur.services.turns import take_turn

logger = logging.getLogger("ludotheque.jaipur")

# This time runs from the request, waiting included. With more games than thinkers, bots think less and are not late.
THINKING_SECONDS = 0.8
# The worker that saved a move plays the bot's reply. Any other worker waits this long before it steps in.
GRACE_SECONDS = 1.1

_executor = ThreadPoolExecutor(thinkers.POOL_SIZE, "jaipur-bot")
_scheduled_etags: set[str] = set()
_scheduled_lock = threading.Lock()


def prepare_bot(game: Game) -> None:
    """Get the bot of a new game ready: schedule its move if it begins, or else start a thinker's process."""
    if game.bot_is_due:
        schedule_bot_move(game)
    elif game.bot_level:
        transaction.on_commit(thinkers.warm_up, robust=True)


def schedule_bot_move(game: Game) -> None:
    """If a bot is to move next, make it start thinking once the current transaction commits."""
    if game.bot_is_due:
        transaction.on_commit(partial(_schedule_once, game, 0))


def resume_bot_move(game: Game) -> None:
    """Schedule a bot that is due, in case the worker that should move it has crashed. Every read calls this."""
    if game.bot_is_due:
        waited = max((timezone.now() - game.modified).total_seconds(), 0)
        transaction.on_commit(partial(_schedule_once, game, GRACE_SECONDS - waited))


def compute_hint(*, game: Game, seat: int) -> rules.Move:
    rules.require_turn(game.match.position, seat)
    return _think(game, seat, Level.HARD, time.time() + THINKING_SECONDS)


def play_bot_move(*, game: Game, deadline: float) -> None:
    """Play the bot's move in this state of the game, unless the stored game has left that state."""
    unchanged = Game.objects.filter(pk=game.pk, version=game.version, modified=game.modified)
    if not unchanged.exists():
        return
    chosen = _think(game, game.turn, Level(game.bot_level), deadline)
    with write_transaction():
        for current in unchanged.select_for_update():
            take_turn(current, current.turn, chosen)
            schedule_bot_move(current)  # Whoever ends a round may also begin the next.


def _think(game: Game, seat: int, level: Level, deadline: float) -> rules.Move:
    # Asking twice gives the same hint, and a seeded game the same answers, unless the deadline cuts a search short.
    # The game's own seed is left out of the bot's, like every other secret.
    seed = f"bot/{game.created.timestamp() if game.seed is None else 'seeded'}/{game.move_count}"
    return thinkers.think(thinkers.Question(level, rules.build_knowledge(game.match.position, seat), seed, deadline))


def _schedule_once(game: Game, delay: float) -> None:
    with _scheduled_lock:
        if game.etag in _scheduled_etags:
            return
        _scheduled_etags.add(game.etag)
    if delay <= 0:
        _submit(game, THINKING_SECONDS)
        return
    timer = threading.Timer(delay, _submit, (game, THINKING_SECONDS / 2))
    timer.daemon = True
    timer.start()


def _submit(game: Game, seconds: float) -> None:
    with suppress(RuntimeError):  # This process is ending. The next poll, on any worker, takes over.
        _executor.submit(_play_in_background, game, time.time() + seconds)


def _play_in_background(game: Game, deadline: float) -> None:
    try:
        play_bot_move(game=game, deadline=deadline)
    except (OperationalError, InterfaceError, Busy) as error:
        logger.warning("The bot of game %s will move at the next poll: %s", game.pk, str(error).partition("\n")[0])
    except Exception:
        logger.exception("The bot of game %s failed.", game.pk)
    finally:
        with _scheduled_lock:
            _scheduled_etags.discard(game.etag)
        connection.close()


keep_old_names(
    __name__,
    seat="prepare_bot",
    answer="schedule_bot_move",
    resume="resume_bot_move",
    hint="compute_hint",
    move="play_bot_move",
)
