"""Creating, resetting and deleting worlds."""

import secrets
from collections import Counter
from contextlib import suppress

from django.db import IntegrityError

from club import quotas
from club.models import EVERYONE, Sharing
from club.selectors.teams import find_team
from club.services.sharing import change_sharing
from core.accounts.callers import Caller
from core.db.transactions import write_transaction
from core.plain.errors import Conflict
from core.plain.phrases import Phrase
from core.plain.versions import ANY_VERSION, Versions, require_version
from rongeurs import bulk
from rongeurs.models import World
from rongeurs.rules.worlds import CAREER_WORLD, Ruleset, generate_slugs
from rongeurs.selectors.chronicle import get_world_status
from rongeurs.selectors.worlds import get_served_slug, is_permanent
from rongeurs.services import erasing


def create(
    *, caller: Caller, slug: str, ruleset: str = Ruleset.CLASSIC, seed: int | None = None, sharing: Sharing = EVERYONE
) -> World:
    world = World(
        slug=slug, ruleset=str(ruleset), seed=secrets.randbits(53) if seed is None else seed, owner_id=caller.account_id
    )
    world.sharing = sharing
    try:
        with write_transaction():
            quotas.WORLDS.require_room(world)
            world.save(force_insert=True)
            _require_own_slug(world)
    except IntegrityError:
        raise Conflict("WORLD_EXISTS", Phrase("There is already a world “{slug}”.", slug=slug)) from None
    return world


def create_from_name(
    *, caller: Caller, name: str, ruleset: str = Ruleset.CLASSIC, seed: int | None = None, sharing: Sharing = EVERYONE
) -> World:
    """Create a world under the first free slug that its name gives."""
    slugs = generate_slugs(name)
    while True:
        with suppress(Conflict):
            return create(caller=caller, slug=next(slugs), ruleset=ruleset, seed=seed, sharing=sharing)


def prepare_served_world() -> str:
    """Return the slug of the world that the bare routes address. The career one is created when it is first needed."""
    slug = get_served_slug()
    if slug == CAREER_WORLD and not bulk.select("SELECT id FROM rongeurs_world WHERE slug = %s", slug):
        with write_transaction():
            World.objects.get_or_create(slug=slug, defaults={"ruleset": str(Ruleset.CAREER), "seed": 0})
    return slug


def share(*, caller: Caller, slug: str, sharing: Sharing) -> None:
    with write_transaction():
        change_sharing(caller=caller, row=World.objects.lock_for_update(slug), sharing=sharing)


def reset(*, caller: Caller, slug: str) -> None:
    """Empty a world and stop its timer. Its seed stays, so the same requests give the same game again."""
    with bulk.transaction():
        world = World.objects.lock_for_update(slug)
        world.require_manager(caller)
        erasing.empty_world(world)
        world.turn_number, world.event_count, world.census = 0, 0, Counter()
        world.every_seconds, world.next_turn_at, world.empty_turns = None, None, 0
        world.save_progress("every_seconds", "next_turn_at", "empty_turns")


def delete(*, caller: Caller, slug: str, expected: Versions = ANY_VERSION) -> None:
    with bulk.transaction():
        world = World.objects.select_for_update().get_by_slug(slug)
        require_world_version(slug=slug, expected=expected)
        if is_permanent(world.slug):
            why = Phrase("The world “{slug}” cannot be deleted. Reset it instead.", slug=world.slug)
            raise Conflict("DEFAULT_WORLD", why)
        world.require_manager(caller)
        erasing.delete_world(world)


def require_world_version(*, slug: str, expected: Versions) -> None:
    """Call this in a transaction. It holds back the queue until that ends, since a world's tag covers its queue."""
    if expected != ANY_VERSION:
        World.objects.select_for_update().get_by_slug(slug)
        require_version(get_world_status(slug).etag, expected)


def _require_own_slug(world: World) -> None:
    """A team's address leads to the world with the team's slug, so nobody else may take it after a deletion."""
    team = find_team(world.slug)
    if team and team.slug == world.slug and team.pk != world.team_id:
        why = Phrase("The slug “{slug}” is kept for a world that is shared with that team.", slug=world.slug)
        raise Conflict("WORLD_EXISTS", why)
