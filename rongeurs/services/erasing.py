"""Erasing a world's rows: at once if they are few, and otherwise in steps, between which SQLite's writers go on."""

import secrets
from datetime import datetime
from typing import Any

from django.db.models import Model, QuerySet
from django.utils import timezone

from core.work.tasks import Job
from core.work.waking import announce_work
from rongeurs import bulk
from rongeurs.bulk import InArray
from rongeurs.models import (
    Character,
    HamstagramAccount,
    Lawsuit,
    Movie,
    QueuedRequest,
    RattedInContact,
    Role,
    TurnEvent,
    TurnReport,
    World,
)

_ROWS_A_STEP = 5000
_CHILDREN = ((TurnEvent, "report", TurnReport), (Role, "movie", Movie))
# No table refers to one that comes before it.
_TABLES = (QueuedRequest, Lawsuit, RattedInContact, HamstagramAccount, Character)
_COUNT_PAST = """
    SELECT count(*) FROM (
        SELECT 1 FROM rongeurs_turnreport AS report LEFT JOIN rongeurs_turnevent ON report_id = report.id
        WHERE world_id = %s LIMIT %s
    ) AS past
"""


def empty_world(world: World) -> None:
    """Erase the rows of a world that the caller has locked. A long past goes to a deleted world, for later."""
    if _has_long_past(world):
        heir = World.objects.create(ruleset=world.ruleset, seed=0, **_build_deletion_marks())
        world.reports.update(world=heir)
        announce_work()
    _erase_at_once(world)


def delete_world(world: World) -> None:
    """Delete a world that the caller has locked. A large one is hidden and gives up its slug, and `work` erases it."""
    if world.population > _ROWS_A_STEP or world.queue.all()[_ROWS_A_STEP:].exists() or _has_long_past(world):
        changes = _build_deletion_marks() | {"every_seconds": None, "next_turn_at": None}
        for name, value in changes.items():
            setattr(world, name, value)
        world.save_changes(*changes)
        announce_work()
    else:
        _erase_at_once(world)
        world.delete()


def list_deleted_worlds() -> QuerySet[Any, tuple[int, datetime | None]]:
    return World._base_manager.filter(deleted__isnull=False).order_by("deleted").values_list("id", "deleted")


def erase_deleted_world(job: Job) -> None:
    """Take one step. The job stays due until the world's own row is gone."""
    with bulk.transaction():
        for world in World._base_manager.select_for_update().filter(pk=job.id, deleted__isnull=False):
            if not _erase_some(world):
                world.delete()


def _build_deletion_marks() -> dict[str, Any]:
    return {"slug": f"/{secrets.token_hex(8)}", "deleted": timezone.now()}  # No real slug has a slash.


def _has_long_past(world: World) -> bool:
    return bool(bulk.select(_COUNT_PAST, world.pk, _ROWS_A_STEP + 1)[0][0] > _ROWS_A_STEP)


def _erase_at_once(world: World) -> None:
    for model, field, parent in _CHILDREN:
        parents = bulk.select(f"SELECT id FROM {parent._meta.db_table} WHERE world_id = %s", world.pk)
        bulk.delete(model, field, [key for (key,) in parents])
    for table in (TurnReport, Movie, *_TABLES):
        bulk.execute(f"DELETE FROM {table._meta.db_table} WHERE world_id = %s", world.pk)


def _erase_some(world: World) -> bool:
    """Return whether anything was left to erase."""
    for model, field, parent in _CHILDREN:
        if parents := _list_some(parent, world=world):
            children = _list_some(model, InArray(field, parents))
            _delete(model, children)
            if len(children) < _ROWS_A_STEP:
                _delete(parent, parents)
            return True
    for table in _TABLES:
        if keys := _list_some(table, world=world):
            if table is Character:
                for tie in ("agent", "lawyer"):
                    Character.objects.filter(InArray(tie, keys)).update(**{tie: None})
            _delete(table, keys)
            return True
    return False


def _list_some(model: type[Model], *conditions: InArray, **values: World) -> list[int]:
    return list(model._base_manager.filter(*conditions, **values).values_list("pk", flat=True)[:_ROWS_A_STEP])


def _delete(model: type[Model], keys: list[int]) -> None:
    bulk.delete(model, model._meta.pk.name, keys)
