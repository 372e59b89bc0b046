"""Each team's world, which has the team's slug."""

from collections.abc import Mapping

from django.conf import settings
from django.urls import reverse

from club.models import Sharing
from core.accounts.callers import OPERATOR
from core.games import TeamPlace
from rongeurs.models import World
from rongeurs.services import worlds


def is_slug_taken(slug: str) -> bool:
    return World.objects.filter(slug__iexact=slug).exists()


def create_world(*, team_id: int, slug: str, ruleset: str | None) -> None:
    worlds.create(
        caller=OPERATOR, slug=slug, ruleset=ruleset or settings.LUDOTHEQUE_RULESET, sharing=Sharing.with_team(team_id)
    )


def describe_worlds(slugs: Mapping[int, str]) -> dict[int, TeamPlace]:
    found = {world.slug: world for world in World.objects.filter(slug__in=slugs.values())}
    return {team_id: _describe(found[slug]) for team_id, slug in slugs.items() if slug in found}


def _describe(world: World) -> TeamPlace:
    path = reverse("rongeurs:stage", args=[world.slug])
    return TeamPlace(world.slug, path, world.get_ruleset_display(), world.turn_number)
