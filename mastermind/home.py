"""What the home page shows of Mastermind."""

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from club.models import Membership
from core.games import MyGame, MyGames
from core.live.changes import get_topic
from mastermind.models import Game
from mastermind.rules import Status

SHOWN = 10


def list_my_games(account_id: int) -> MyGames:
    """Nobody waits for a lone player, so these games never count as waiting."""
    teams = Membership.objects.filter(account_id=account_id).values("team_id")
    games = Game.objects.filter(Q(owner_id=account_id) | Q(team_id__in=teams), status=Status.PLAYING).order_by(
        "-modified"
    )[:SHOWN]
    return MyGames([_describe(game) for game in games], [get_topic(Game)])


def _describe(game: Game) -> MyGame:
    status = _("Guess %(number)s of %(limit)s") % {"number": game.guess_count + 1, "limit": game.max_guesses}
    return MyGame(game.title or game.name, reverse("mastermind:play", args=[game.name]), status, game.modified)
