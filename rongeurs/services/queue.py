"""Requests join a world's queue, and have no effect until its next turn."""

from collections.abc import Callable, Sequence
from functools import partial

from django.db import connection

from club import quotas
from core.accounts.callers import OPERATOR, Caller
from core.db.transactions import write_transaction
from core.live.changes import announce, get_topic
from rongeurs import bulk
from rongeurs.models import QueuedRequest, World
from rongeurs.models.queue import COLUMNS, Row, to_row
from rongeurs.models.worlds import COMMUNAL_WORLDS, clean_slug
from rongeurs.rules.requests import Action, Proposal, Request
from rongeurs.rules.worlds import Ruleset

_INSERT_ONE = (
    f"INSERT INTO rongeurs_queuedrequest (world_id, {', '.join(COLUMNS)})"
    f" SELECT id{', %s' * len(COLUMNS)} FROM rongeurs_world WHERE slug = %s"
)


def withdraw(*, request: QueuedRequest) -> None:
    with write_transaction():
        world = World.objects.lock_for_update(request.world.slug)
        world.queue.filter(pk=request.pk).delete()
        world.save_changes()


def append(*, slug: str, requests: Sequence[Request], caller: Caller = OPERATOR) -> None:
    """Queue all of the requests or none. A repeat is queued too: the turn discards it, and says so in its report."""
    prepare_append(slug=slug, requests=requests, caller=caller)()


def prepare_append(*, slug: str, requests: Sequence[Request], caller: Caller = OPERATOR) -> Callable[[], None]:
    """Do the work of `append` that needs no lock, and return a function that does the rest in a transaction."""
    rows = [to_row(request) for request in requests]
    needs_careers = any(isinstance(request, Proposal | Action) for request in requests)
    return partial(_insert_rows, slug, rows, caller, needs_careers=needs_careers)


def _insert_rows(slug: str, rows: Sequence[Row], caller: Caller, *, needs_careers: bool) -> None:
    is_simple = (
        len(rows) == 1 and not quotas.CHARACTERS.applies and (caller.reaches_everything or slug in COMMUNAL_WORLDS)
    )
    with write_transaction():
        world_id = _insert_one(slug, rows[0], needs_careers=needs_careers) if is_simple else None
        if world_id is None:
            world = World.objects.lock_against_deletion(slug)
            world.require_access(caller)
            if needs_careers:
                world.require_careers()
            quotas.CHARACTERS.require_room(world, len(rows))
            bulk.insert(QueuedRequest, ("world", *COLUMNS), [(world.pk, *row) for row in rows])
            world_id = world.pk
        # The list of worlds shows no queue, so its readers are not woken.
        announce(get_topic(World, world_id))


def _insert_one(slug: str, row: Row, *, needs_careers: bool) -> int | None:
    """Find the world, lock it against deletion and queue a row in one statement. Return its id, if that worked."""
    if not connection.features.can_return_columns_from_insert:
        return None
    condition = f" AND ruleset = '{Ruleset.CAREER}'" if needs_careers else ""
    lock = " FOR KEY SHARE" if connection.vendor == "postgresql" else ""
    inserted = bulk.select(f"{_INSERT_ONE}{condition}{lock} RETURNING world_id", *row, clean_slug(slug))
    return inserted[0][0] if inserted else None
