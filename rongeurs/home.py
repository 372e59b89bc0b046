"""What the home page shows of Rongeurs."""

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from club.models import Membership
from core.games import MyGame, MyGames
from core.live.changes import get_topic
from rongeurs.models import World

SHOWN = 10


def list_my_games(account_id: int) -> MyGames:
    """Return the worlds that an account made, and those of its teams."""
    teams = Membership.objects.filter(account_id=account_id).values("team_id")
    worlds = World.objects.filter(Q(owner_id=account_id) | Q(team_id__in=teams)).order_by("-modified")[:SHOWN]
    return MyGames([_describe(world) for world in worlds], [get_topic(World)])


def _describe(world: World) -> MyGame:
    status = _("Turn %(number)s") % {"number": world.turn_number}
    return MyGame(world.slug, reverse("rongeurs:stage", args=[world.slug]), status, world.modified)
