"""Making bots move.

That a bot is due follows from the stored game alone. What this process remembers only spares it from thinking twice.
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
from core.plain.errors import Busy
from jaipur import rules, thinkers
from jaipur.bots import Level
from jaipur.models import Game
from jaipur.services.turns import take_turn

logger = logging.getLogger("ludotheque.jaipur")

# Counted from the request, waiting included: with more games than thinkers, bots think less and still answer in time.
THINKING_SECONDS = 0.8
# The worker that took a move answers it. Any other that is polled meanwhile gives it this long before stepping in.
GRACE_SECONDS = 1.1

_movers = ThreadPoolExecutor(thinkers.POOL_SIZE, "jaipur-bot")
_awaited: set[str] = set()
_awaited_lock = threading.Lock()


def seat(game: Game) -> None:
    """After a game is created: have a thinker ready, or the first move played if the bot begins."""
    if game.bot_is_due:
        answer(game)
    elif game.bot_level:
        transaction.on_commit(thinkers.warm_up, robust=True)


def answer(game: Game) -> None:
    """After a move: if a bot is next, it starts to think once that move is saved."""
    if game.bot_is_due:
        transaction.on_commit(partial(_schedule, game, 0))


def resume(game: Game) -> None:
    """After any read: if a bot is due, see that it moves, even though whoever started it may have crashed."""
    if game.bot_is_due:
        waited = max((timezone.now() - game.modified).total_seconds(), 0)
        transaction.on_commit(partial(_schedule, game, GRACE_SECONDS - waited))


def hint(*, game: Game, seat: int) -> rules.Move:
    rules.require_turn(game.match.position, seat)
    return _think(game, seat, Level.HARD, time.time() + THINKING_SECONDS)


def move(*, game: Game, deadline: float) -> None:
    """Play the bot's move in this state of the game, unless the stored game has left that state."""
    unchanged = Game.objects.filter(pk=game.pk, version=game.version, modified=game.modified)
    if not unchanged.exists():
        return
    chosen = _think(game, game.turn, Level(game.bot_level), deadline)
    with write_transaction():
        for current in unchanged.select_for_update():
            take_turn(current, current.turn, chosen)
            answer(current)  # whoever ends a round may also begin the next


def _think(game: Game, seat: int, level: Level, deadline: float) -> rules.Move:
    # Asking twice gives the same hint, and a seeded game the same answers, unless the deadline cuts a search short.
    # The seed itself stays out of it, like every other secret.
    whim = f"bot/{game.created.timestamp() if game.seed is None else 'seeded'}/{game.move_count}"
    return thinkers.think(thinkers.Question(level, rules.build_knowledge(game.match.position, seat), whim, deadline))


def _schedule(game: Game, delay: float) -> None:
    with _awaited_lock:
        if game.etag in _awaited:
            return
        _awaited.add(game.etag)
    if delay <= 0:
        _submit(game, THINKING_SECONDS)
        return
    timer = threading.Timer(delay, _submit, (game, THINKING_SECONDS / 2))
    timer.daemon = True
    timer.start()


def _submit(game: Game, seconds: float) -> None:
    with suppress(RuntimeError):  # the process is ending: the next poll, wherever it lands, takes over
        _movers.submit(_run, game, time.time() + seconds)


def _run(game: Game, deadline: float) -> None:
    try:
        move(game=game, deadline=deadline)
    except (OperationalError, InterfaceError, Busy) as error:
        logger.warning("The bot of game %s will move at the next poll: %s", game.pk, str(error).partition("\n")[0])
    except Exception:
        logger.exception("The bot of game %s failed.", game.pk)
    finally:
        with _awaited_lock:
            _awaited.discard(game.etag)
        connection.close()
