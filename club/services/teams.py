"""Making teams, and changing who is in them."""

from datetime import timedelta

from django.db import IntegrityError
from django.utils import timezone

from club.models import Membership, Team
from club.rules.names import generate_slugs, identify
from club.selectors.teams import get_team
from core.accounts.users import lock_names
from core.db import rows
from core.db.transactions import write_transaction
from core.games import get_games
from core.live.changes import EVERYTHING, announce
from core.plain.errors import Conflict
from core.plain.phrases import Phrase

ACTIVITY_STEP = timedelta(minutes=1)


def create_team(*, name: str, ruleset: str | None = None) -> Team:
    """Make a team and its world, under the first slug that neither a team nor a world has."""
    exists = Conflict("TEAM_EXISTS", Phrase("There is already a team “{name}”.", name=name))
    try:
        with write_transaction():
            lock_names()
            if identify(name) in map(identify, Team.objects.values_list("name", flat=True)):
                raise exists
            team = Team(name=name, slug=next(filter(is_slug_free, generate_slugs(name))))
            team.set_new_key()
            team.save()
            for game in get_games():
                game.set_up_team(team_id=team.pk, slug=team.slug, ruleset=ruleset)
    except IntegrityError:
        raise exists from None
    return team


def is_slug_free(slug: str) -> bool:
    return not (Team.objects.filter(slug=slug).exists() or any(game.is_slug_taken(slug) for game in get_games()))


def replace_key(*, slug: str) -> Team:
    with write_transaction():
        team = get_team(slug)
        team.set_new_key()
        team.save(update_fields=["key_hash", "key_salt"])
        _announce_new_rights()
    return team


def delete_team(*, slug: str) -> None:
    """What the team had stays, for its creator and staff alone."""
    with write_transaction():
        get_team(slug).delete()
        _announce_new_rights()


def move_member(*, account_id: int, source: str | None = None, target: str | None = None) -> None:
    """Take an account out of one team and put it in another. Either may be left out."""
    with write_transaction():
        if source:
            get_team(source).memberships.filter(account_id=account_id).delete()
        if target:
            Membership.objects.get_or_create(team=get_team(target), account_id=account_id)
        _announce_new_rights()


def record_activity(team: Team | int | None) -> None:
    """Note that a team, or the team with this id, has played. This writes once a minute at most.

    Call it for a write, and not for a read, which must never wait for SQLite's lock.
    """
    found, now = team if isinstance(team, Team) else rows.find(Team, "id", team), timezone.now()
    if found and (found.last_active is None or found.last_active <= now - ACTIVITY_STEP):
        with write_transaction():
            Team.objects.filter(pk=found.pk).update(last_active=now)
        found.last_active = now


def _announce_new_rights() -> None:
    """Any waiting request may have gained or lost something, so each one looks again."""
    announce(EVERYTHING)
