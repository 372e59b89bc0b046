"""Making bots move. A job plays up to the next roll or the turn's end, and its game then queues again."""

from functools import partial

from club.services import bots
from core import thinking
from core.db.rows import find
from core.work.tasks import Job, Task
from skirmish.bots import Level
from skirmish.models import BotQueue, Game
from skirmish.selectors.games import list_due_bots
from skirmish.services.turns import play_moves
from skirmish.states import plan_from_state


def play_bot_moves(*, game: Game, level: Level) -> None:
    """Play the bot's next moves in this state of the game, unless the stored game has left that state."""
    plan = thinking.think(plan_from_state, level, game.state, bots.build_bot_seed(game), seconds=bots.HUNG_SECONDS)
    bots.play_unless_changed(game, lambda current: play_moves(current, current.turn, plan))


def _play_due_moves(job: Job) -> None:
    game = find(Game, "id", job.id)
    if game and game.bot_is_due:
        play_bot_moves(game=game, level=Level(bots.choose_level(game, job)))


BOT_TASKS = [
    Task("The bot of Skirmish game", partial(list_due_bots, BotQueue.WITH_PEOPLE), _play_due_moves, thinking.THINKERS),
    # One thread leaves at least one thinker to the bots that people wait for.
    Task("The bots alone in Skirmish game", partial(list_due_bots, BotQueue.ALONE), _play_due_moves),
]
