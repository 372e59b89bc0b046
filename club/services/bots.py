"""When a built-in bot moves, whatever its game. The stored game alone says whether one is due."""

from collections.abc import Callable

from club.games import get_table_game
from club.models.games import AnyGame, TableGame
from core.db.transactions import write_transaction
from core.work.tasks import Job
from core.work.waking import announce_work, resume_work

# A bot that is still thinking by then has hung.
HUNG_SECONDS = 10


def schedule_bot_move(game: TableGame) -> None:
    """If a bot is to move next, make it start thinking once the current transaction commits."""
    if game.bot_is_due:
        announce_work()
    elif game.move_seconds:
        resume_work()


def resume_bot_move(game: TableGame) -> None:
    """Make sure that bots move and clocks run on a server that has no `work` process. Every read calls this."""
    if game.bot_is_due or game.deadline:
        resume_work()


def choose_level(game: TableGame, job: Job) -> str:
    """If the retry has failed too, the simplest bot plays this move, so that the game goes on."""
    return get_table_game(game.slug).bot_levels[0] if job.failures > 1 else game.bots[game.turn]


def build_bot_seed(game: TableGame) -> str:
    """Asking twice gives the same move, and so does another seeded game. The game's own seed is a secret, left out."""
    return f"bot/{game.created.timestamp() if game.seed is None else 'seeded'}/{game.move_count}"


def play_unless_changed(game: AnyGame, play: Callable[[AnyGame], None]) -> None:
    """Call `play` with the locked game, unless it has left the state that a bot has thought about."""
    unchanged = type(game)._default_manager.filter(pk=game.pk, version=game.version, modified=game.modified)
    with write_transaction():
        for current in unchanged.select_for_update():
            play(current)
            schedule_bot_move(current)
